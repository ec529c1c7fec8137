package dev.memwarden.app.hosts.setup;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Our part of Codex's {@code config.toml}: the server, and the user's approval of our hooks, without which Codex passes
 * over them in silence. An approval names one hook by its place and holds a hash of its command, so it covers no other.
 */
record CodexConfig(Launch launch, HookEntries hooks, Path hooksFile) implements Edit {
    private static final String SERVER = "/mcp_servers/memwarden";
    private static final String APPROVALS = "/hooks/state";
    private static final String HASH = "trusted_hash";
    private static final int STARTUP_SECONDS = 60;

    @Override
    public String apply(String text) {
        Map<String, String> approvals = approvals();
        // Codex does not wait for a server that is not required, and then starts without its tools.
        ObjectNode server = launch.json("mcp").put("required", true).put("startup_timeout_sec", STARTUP_SECONDS);
        TomlText toml = new TomlText(text)
                .without(table -> isOurs(table) || approvals.keySet().stream().anyMatch(table.at(APPROVALS)::has))
                .append("mcp_servers.memwarden", server);
        for (Map.Entry<String, String> approval : approvals.entrySet()) {
            toml = toml.append(
                    "hooks.state." + Json.mapper().writeValueAsString(approval.getKey()),
                    Json.object().put(HASH, approval.getValue()));
        }
        return toml.text();
    }

    @Override
    public boolean isIn(String text) {
        JsonNode root = new TomlText(text).root();
        return launch.json("mcp")
                        .propertyStream()
                        .allMatch(
                                field -> field.getValue().equals(root.at(SERVER).path(field.getKey())))
                && approvals().entrySet().stream()
                        .allMatch(approval -> approval.getValue()
                                .equals(hashIn(root.at(APPROVALS).path(approval.getKey()))));
    }

    @Override
    public String revert(String text, String original) {
        return new TomlText(text).without(this::isOurs).text();
    }

    private boolean isOurs(JsonNode table) {
        List<String> hashes = hooks.events().stream().map(this::hash).toList();
        JsonNode approvals = table.at(APPROVALS);
        return (table.path("mcp_servers").size() == 1 && !table.at(SERVER).isMissingNode())
                || (!approvals.isEmpty() && approvals.valueStream().allMatch(one -> hashes.contains(hashIn(one))));
    }

    /** Each hook's hash, by the name that Codex gives its place. */
    private Map<String, String> approvals() {
        String others;
        try {
            others = TextFile.read(hooksFile).text();
        } catch (IOException e) {
            throw VaultException.badInput("hooks.json beside it cannot be read: " + PrivateFiles.describe(e));
        }
        Map<String, String> approvals = new LinkedHashMap<>();
        for (String event : hooks.events()) {
            approvals.put(hooksFile + ":" + label(event) + ":" + hooks.position(others, event) + ":0", hash(event));
        }
        return approvals;
    }

    /** Codex hashes the hook with its defaults filled in, as compact JSON with sorted keys. */
    private String hash(String event) {
        JsonNode hook = hooks.group().at("/hooks/0");
        ObjectNode identity = Json.object().put("event_name", label(event));
        ObjectNode filled = identity.putArray("hooks").addObject().put("async", false);
        List.of("command", "timeout", "type").forEach(field -> filled.set(field, hook.path(field)));
        try {
            byte[] bytes = identity.toString().getBytes(StandardCharsets.UTF_8);
            return "sha256:"
                    + HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }

    private static String hashIn(JsonNode approval) {
        return approval.path(HASH).stringValue("");
    }

    private static String label(String event) {
        return event.replaceAll("(?<=.)(?=\\p{Lu})", "_").toLowerCase(Locale.ROOT);
    }
}
