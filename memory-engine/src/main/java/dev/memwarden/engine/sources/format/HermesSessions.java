package dev.memwarden.engine.sources.format;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.sources.input.JsonTrees;
import dev.memwarden.engine.sources.input.JsonValues;
import dev.memwarden.engine.text.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The conversations in the Hermes agent's state.db. */
final class HermesSessions extends Format {
    private static final String PARTS = "\0json:";

    HermesSessions() {
        super("hermes-sessions", "Hermes conversations");
    }

    @Override
    boolean matches(Content content) {
        return content.hasTable("sessions", "id", "source")
                && content.hasTable("messages", "session_id", "role", "content", "timestamp");
    }

    @Override
    void read(Reading reading) {
        JsonNode[] latest = {Json.object()};
        reading.eachRow("messages", "rowid", (place, row) -> {
            String session = JsonValues.text(row, "session_id");
            if (!JsonValues.text(latest[0], "id").equals(session)) {
                List<ObjectNode> found = reading.database().list("SELECT * FROM sessions WHERE id = ?", session);
                latest[0] = found.isEmpty() ? Json.object() : found.get(0);
            }
            message(reading, place, row, latest[0]);
        });
        countPrompts(reading, "sessions", "system_prompt");
        countPrompts(reading, "system_prompts", "prompt");
    }

    private static void countPrompts(Reading reading, String table, String column) {
        if (reading.database().has(table, column)) {
            reading.database()
                    .each(
                            "SELECT 1 FROM " + table + " WHERE " + column + " <> ''",
                            row -> reading.passOver(
                                    "system prompt",
                                    "Hermes' system prompts quote its notes on the user, and are not imported."));
        }
    }

    private static void message(Reading reading, String place, JsonNode row, JsonNode session) {
        String content = JsonValues.text(row.path("content"));
        String said = content.startsWith(PARTS)
                ? Messages.text(JsonTrees.parseOrMissing(content.substring(PARTS.length())))
                : content;
        String role = JsonValues.text(row, "role");
        String user = JsonValues.first(session, "user_id");
        boolean undone = JsonValues.text(row, "active").equals("0") && !JsonValues.isSet(row.path("compacted"));
        Messages.Parts parts = new Messages.Parts(
                said,
                Messages.calls(JsonValues.parsed(row.path("tool_calls"))),
                JsonValues.text(row, "reasoning", "reasoning_content"));
        Messages.emit(
                reading,
                place,
                role,
                parts,
                draft -> described(draft, row, session)
                        .withSourceId(JsonValues.first(row, "id"))
                        .withScope(new Scope(
                                null,
                                null,
                                user == null ? null : JsonValues.text(session, "source") + ":" + user,
                                JsonValues.first(session, "profile_name"),
                                JsonValues.first(row, "session_id")))
                        .withSpeaker(role.equals("user") ? JsonValues.first(session, "display_name") : null)
                        .withOrigin(JsonValues.isSet(row.path("_compressed_summary")) ? Origin.AGENT : null)
                        .withCreatedAt(reading.time(row, "timestamp"))
                        .withLifecycle(undone ? Status.DELETED : Status.ACTIVE));
    }

    private static Draft described(Draft message, JsonNode row, JsonNode session) {
        Draft draft = Messages.with(message, "conversation", JsonValues.text(session, "title"));
        draft = Messages.with(draft, "tool", JsonValues.text(row, "tool_name"));
        String sent = JsonValues.text(row, "api_content");
        return Messages.with(draft, "api_content", sent.equals(message.text()) ? "" : sent);
    }
}
