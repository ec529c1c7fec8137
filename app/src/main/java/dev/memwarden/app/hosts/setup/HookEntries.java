package dev.memwarden.app.hosts.setup;

import dev.memwarden.engine.text.Json;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Our hooks in Claude Code's settings. They are known by the key file that they name, which no other hook does.
 *
 * @param asShellLine whether the command holds its arguments. Cursor, VS Code and older releases of Claude Code load
 *     these hooks too, and drop {@code args}. On Windows they differ in their shell, so that no line suits all
 */
record HookEntries(Launch launch, boolean asShellLine) implements Edit {
    private static final String HOOKS = "hooks";
    private static final List<String> EVENTS = List.of("Stop", "PreCompact", "UserPromptSubmit", "SessionStart");
    private static final int TIMEOUT_SECONDS = 30;

    @Override
    public String apply(String text) {
        ObjectNode group = group(asShellLine);
        JsonText json = new JsonText(text);
        for (String event : EVENTS) {
            List<String> path = List.of(HOOKS, event);
            if (json.get(path).valueStream().noneMatch(group::equals)) {
                json = withoutOurs(json, event).add(path, group);
            }
        }
        return json.text();
    }

    @Override
    public boolean isIn(String text) {
        JsonText json = new JsonText(text);
        List<JsonNode> working = List.of(group(asShellLine), group(false));
        return EVENTS.stream()
                .allMatch(event -> json.get(List.of(HOOKS, event)).valueStream().anyMatch(working::contains));
    }

    @Override
    public String revert(String text, String original) {
        JsonText json = new JsonText(text);
        JsonText before = new JsonText(original);
        for (String event : EVENTS) {
            json = prune(withoutOurs(json, event), List.of(HOOKS, event), before);
        }
        return prune(json, List.of(HOOKS), before).text();
    }

    private ObjectNode group(boolean shellLine) {
        ObjectNode hook = Json.object().put("type", "command");
        if (shellLine) {
            hook.put(
                    "command",
                    launch.line("hook").stream().map(HookEntries::quoted).collect(Collectors.joining(" ")));
        } else {
            hook.setAll(launch.json("hook"));
        }
        ObjectNode group = Json.object();
        group.putArray(HOOKS).add(hook.put("timeout", TIMEOUT_SECONDS));
        return group;
    }

    private static String quoted(String word) {
        return word.matches("[\\w./:@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    private JsonText withoutOurs(JsonText settings, String event) {
        List<String> path = List.of(HOOKS, event);
        JsonText json = settings.removeItems(
                path,
                group -> !group.path(HOOKS).isEmpty()
                        && group.path(HOOKS).valueStream().allMatch(this::isOurs));
        // The user may have put hooks of their own into our group.
        for (int group = 0; group < json.get(path).size(); group++) {
            json = json.removeItems(List.of(HOOKS, event, Integer.toString(group), HOOKS), this::isOurs);
        }
        return json;
    }

    private boolean isOurs(JsonNode hook) {
        String keyFile = launch.keyFile().toString();
        return hook.path("command").stringValue("").contains("--key-file " + quoted(keyFile))
                || hook.path("args").valueStream().anyMatch(argument -> keyFile.equals(argument.stringValue("")));
    }

    private static JsonText prune(JsonText json, List<String> path, JsonText before) {
        return json.isEmpty(path) && before.get(path).isMissingNode() ? json.remove(path) : json;
    }
}
