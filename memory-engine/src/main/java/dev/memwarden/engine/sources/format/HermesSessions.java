package dev.memwarden.engine.sources.format;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.sources.input.JsonTrees;
import dev.memwarden.engine.sources.input.JsonValues;
import dev.memwarden.engine.text.Json;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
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
        reading.eachRow(
                "sessions",
                "",
                (place, row) -> prompt(
                        reading,
                        place,
                        JsonValues.text(row, "system_prompt"),
                        draft -> draft.withSourceId("sessions/" + JsonValues.text(row, "id"))
                                .withScope(scopeOf(row, JsonValues.first(row, "id")))
                                .withCreatedAt(reading.time(row, "started_at"))));
        reading.eachRow(
                "system_prompts",
                "",
                (place, row) -> prompt(
                        reading, place, JsonValues.text(row, "prompt"), draft -> sharedPrompt(reading, row, draft)));
    }

    /** A system prompt quotes the notes on the user as they once were, so a search has to find it, but no agent is served it. */
    private static void prompt(Reading reading, String place, String text, UnaryOperator<Draft> details) {
        if (!text.isBlank()) {
            reading.emit(place, () -> details.apply(Drafts.note(text, "system").withLifecycle(Status.SUPERSEDED)));
        }
    }

    /** Newer files keep each prompt once. If only one user's sessions have it, it is that user's. */
    private static Draft sharedPrompt(Reading reading, JsonNode row, Draft draft) {
        String hash = JsonValues.text(row, "hash", "id");
        List<ObjectNode> users = reading.database().has("sessions", "system_prompt_hash", "user_id")
                ? reading.database()
                        .list(
                                "SELECT DISTINCT source, user_id FROM sessions WHERE system_prompt_hash = ? LIMIT 2",
                                hash)
                : List.of();
        return draft.withSourceId(hash.isEmpty() ? null : "system_prompts/" + hash)
                .withScope(users.size() == 1 ? scopeOf(users.get(0), null) : Scope.defaults());
    }

    private static Scope scopeOf(JsonNode session, @Nullable String id) {
        String user = JsonValues.first(session, "user_id");
        return new Scope(
                null,
                null,
                user == null ? null : JsonValues.text(session, "source") + ":" + user,
                JsonValues.first(session, "profile_name"),
                id);
    }

    private static void message(Reading reading, String place, JsonNode row, JsonNode session) {
        String content = JsonValues.text(row.path("content"));
        String said = content.startsWith(PARTS)
                ? Messages.text(JsonTrees.parseOrMissing(content.substring(PARTS.length())))
                : content;
        String role = JsonValues.text(row, "role");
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
                        .withScope(scopeOf(session, JsonValues.first(row, "session_id")))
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
