package dev.memwarden.readers.letta;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonTrees;
import dev.memwarden.readers.input.JsonValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Letta's agent file, in both its shapes. The tools' source code is neither run nor imported. */
public final class LettaAgentFile extends Format {
    public LettaAgentFile() {
        super("letta", "Letta agent file");
    }

    @Override
    public Erasing erasing() {
        return Erasing.EXPORT;
    }

    @Override
    public boolean matches(Content content) {
        return content.anyJson(root -> root.has("core_memory")
                || (root.has("agents") && root.has("blocks"))
                || root.path("agents").path(0).has("block_ids"));
    }

    @Override
    public void read(Reading reading) {
        reading.sink()
                .warn("Letta does not export archival passages, so the agent may remember more than this file holds.");
        JsonNode root = reading.json().outline();
        boolean single = root.has("core_memory");
        Map<String, String> agentByBlock = new HashMap<>();
        if (!single) {
            reading.json()
                    .each(
                            Set.of("agents"),
                            agent -> agent.value()
                                    .path("block_ids")
                                    .forEach(id -> agentByBlock.putIfAbsent(
                                            JsonValues.text(id), JsonValues.text(agent.value(), "name"))),
                            ReadFaults.IGNORED);
        }
        String name = JsonValues.text(root, "name");
        reading.eachJson(Set.of("agents", "blocks", "core_memory", "messages", "files", "skills", "tools"), item -> {
            JsonNode record = item.value();
            switch (item.field()) {
                case "agents" -> agent(reading, item.place(), record);
                case "messages" -> message(reading, item.place(), record, name);
                case "files" -> document(reading, item.place(), record, JsonValues.text(record, "content"));
                case "skills" ->
                    document(
                            reading,
                            item.place(),
                            record,
                            Messages.joined(record.path("files").valueStream().map(JsonValues::text)));
                case "tools" -> reading.sink().skip("tool definition");
                default ->
                    block(
                            reading,
                            item.place(),
                            record,
                            agentByBlock.getOrDefault(JsonValues.text(record, "id"), name));
            }
        });
    }

    private static void agent(Reading reading, String place, JsonNode agent) {
        String name = JsonValues.text(agent, "name");
        int index = 0;
        for (JsonNode message : agent.path("messages")) {
            message(reading, place + ", message " + ++index, message, name);
        }
        // A system message repeats the prompt, so it is a record of its own only where there is none.
        if (index == 0) {
            reading.emitMessage(
                    place,
                    JsonValues.text(agent, "system"),
                    text -> Draft.turn("system", text).withScope(scope(name)));
        }
    }

    private static void block(Reading reading, String place, JsonNode block, String agent) {
        String value = JsonValues.text(block, "value");
        if (value.isEmpty()) {
            reading.sink().skip("empty block");
            return;
        }
        reading.emit(
                place,
                () -> Messages.with(
                                Draft.of(Tier.WORKING, Kinds.BLOCK, value),
                                "description",
                                JsonValues.text(block, "description"))
                        .withKey(JsonValues.first(block, "label"))
                        .withSourceId(JsonValues.first(block, "id", "label"))
                        .withScope(scope(agent))
                        .withOrigin(Origin.AGENT)
                        .withCreatedAt(reading.time(block, "created_at")));
    }

    private static void document(Reading reading, String place, JsonNode file, String content) {
        if (content.isBlank()) {
            reading.sink().skip("file with no text");
            return;
        }
        reading.emit(
                place,
                () -> Messages.with(Draft.note(content), "file", JsonValues.text(file, "file_name", "name"))
                        .withSourceId(JsonValues.first(file, "id", "name"))
                        .withOrigin(Origin.DOCUMENT));
    }

    private static void message(Reading reading, String place, JsonNode message, String agent) {
        String role = JsonValues.text(message, "role");
        Messages.Parts parts = Messages.Parts.of(message.path("content"), message.path("tool_calls"));
        JsonNode packed = role.equals("user") ? JsonTrees.parseOrMissing(parts.said()) : Json.object();
        String type = JsonValues.text(packed, "type");
        boolean machine =
                Set.of("login", "heartbeat", "system_alert", "system_message").contains(type);
        if (type.equals("user_message")) {
            parts = new Messages.Parts(JsonValues.text(packed, "message"), "", "");
        } else if (role.equals("assistant") && !message.path("tool_calls").isEmpty()) {
            parts = spoken(message.path("tool_calls"), Messages.joined(Stream.of(parts.said(), parts.thought())));
        } else if (parts.main().isBlank()) {
            parts = new Messages.Parts(
                    Messages.joined(message.path("tool_returns")
                            .valueStream()
                            .map(result -> JsonValues.text(result, "func_response"))),
                    "",
                    "");
        }
        Messages.emit(
                reading,
                place,
                machine ? "system" : role,
                parts,
                draft -> draft.withSourceId(JsonValues.first(message, "id"))
                        .withScope(scope(agent))
                        .withCreatedAt(reading.time(message, "created_at")));
    }

    /** An agent speaks through send_message, and its content is then private thought. */
    private static Messages.Parts spoken(JsonNode calls, String thought) {
        List<String> said = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (JsonNode call : calls) {
            JsonNode function = call.path("function");
            String words = JsonValues.text(JsonValues.parsed(function.path("arguments")), "message");
            if (JsonValues.text(function, "name").equals("send_message") && !words.isEmpty()) {
                said.add(words);
            } else {
                others.add(Messages.call(call));
            }
        }
        return new Messages.Parts(String.join("\n", said), String.join("\n", others), thought);
    }

    private static Scope scope(String agent) {
        return Scope.defaults().withAgent(agent).withSession(agent);
    }

    @Override
    public Map<String, String> passedOver() {
        return Map.of(
                "*.tools",
                "definitions of tools",
                "tools",
                "definitions of tools",
                "*.llm_config",
                "settings",
                "*.embedding_config",
                "settings",
                "description",
                "the agent's own description",
                "agents.description",
                "the agent's own description");
    }
}
