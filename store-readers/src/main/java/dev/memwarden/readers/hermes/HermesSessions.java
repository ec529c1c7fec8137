package dev.memwarden.readers.hermes;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.OwnWords;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Drafts;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonTrees;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.sqlite.Layout;
import dev.memwarden.readers.sqlite.SqliteStore;
import dev.memwarden.readers.sqlite.StoreRows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The conversations in the Hermes agent's state.db. */
public final class HermesSessions extends SqliteStore {
    private static final String PARTS = "\0json:";

    /** Hermes writes its own notices, and the prompts of jobs and subagents, in the user's role. */
    private static final Pattern NOTICE =
            Pattern.compile("\\s*+\\[(?:SYSTEM|System(?= note|:)|IMPORTANT:|CONTEXT |ASYNC )");

    private static final Set<String> UNATTENDED = Set.of("cron", "subagent", "delegate", "webhook");

    public HermesSessions() {
        super("hermes-sessions", "Hermes conversations");
    }

    @Override
    public Map<String, String> passedOver() {
        String why = "the search index's copy of the messages";
        return Map.of("messages_fts_content", why, "messages_fts_trigram_content", why);
    }

    @Override
    public boolean cutsRecords() {
        return true;
    }

    @Override
    public boolean canCut(Entry record) {
        return record.locator().get(0).equals("messages")
                && record.draft().kind().equals(Kinds.TURN);
    }

    @Override
    protected void cut(StoreRows rows, List<String> locator, String text) {
        new HermesCleaning(rows).overwrite(List.of(locator.get(1)), text);
    }

    @Override
    protected Layout layout() {
        return Layout.EMPTY
                .link("messages.id", "messages_fts.rowid", "messages_fts_trigram.rowid")
                .link(
                        "sessions.id",
                        "messages.session_id",
                        "session_model_usage.session_id",
                        "compression_locks.session_id",
                        "telegram_dm_topic_bindings.session_id");
    }

    @Override
    protected void remove(StoreRows rows, List<List<String>> locators) {
        new HermesCleaning(rows).remove(locators);
    }

    @Override
    protected void removeSessions(StoreRows rows, Set<String> sessions) {
        new HermesCleaning(rows).removeSessions(sessions);
    }

    @Override
    public boolean matches(Content content) {
        return content.hasTable("sessions", "id", "source")
                && content.hasTable("messages", "session_id", "role", "content", "timestamp");
    }

    @Override
    public void read(Reading reading) {
        JsonNode[] latest = {Json.object()};
        Map<String, String> openers = new HashMap<>();
        eachRow(reading, "messages", (place, locator, row) -> {
            String session = JsonValues.text(row, "session_id");
            if (!JsonValues.text(latest[0], "id").equals(session)) {
                List<ObjectNode> found = reading.database().list("SELECT * FROM sessions WHERE id = ?", session);
                latest[0] = found.isEmpty() ? Json.object() : found.get(0);
            }
            message(
                    reading,
                    place,
                    locator,
                    row,
                    latest[0],
                    () -> openers.computeIfAbsent(session, id -> opener(reading, latest[0])));
        });
        eachRow(
                reading,
                "sessions",
                (place, locator, row) -> prompt(
                        reading,
                        place,
                        locator,
                        JsonValues.text(row, "system_prompt"),
                        draft -> draft.withSourceId("sessions/" + JsonValues.text(row, "id"))
                                .withScope(scopeOf(row, JsonValues.first(row, "id")))
                                .withCreatedAt(reading.time(row, "started_at"))));
        eachRow(
                reading,
                "system_prompts",
                (place, locator, row) -> prompt(
                        reading,
                        place,
                        locator,
                        JsonValues.text(row, "prompt"),
                        draft -> sharedPrompt(reading, row, draft)));
    }

    /** A system prompt quotes the notes on the user as they once were, so a search has to find it, but no agent is served it. */
    private static void prompt(
            Reading reading, String place, List<String> locator, String text, UnaryOperator<Draft> details) {
        if (!text.isBlank()) {
            emit(
                    reading,
                    place,
                    locator,
                    text,
                    any -> details.apply(Drafts.note(text, "system").withLifecycle(Status.SUPERSEDED)));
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

    private static void message(
            Reading reading,
            String place,
            List<String> locator,
            JsonNode row,
            JsonNode session,
            Supplier<String> opener) {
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
        emit(
                reading,
                place,
                locator,
                parts.main(),
                text -> described(attributed(parts.draft(role), row, session, opener), row, session)
                        .withSourceId(JsonValues.first(row, "id"))
                        .withScope(scopeOf(session, JsonValues.first(row, "session_id")))
                        .withCreatedAt(reading.time(row, "timestamp"))
                        .withLifecycle(undone ? Status.DELETED : Status.ACTIVE));
    }

    private static Draft described(Draft message, JsonNode row, JsonNode session) {
        Draft draft = Messages.with(message, Fields.TITLE, JsonValues.text(session, "title"));
        draft = Messages.with(draft, "tool", JsonValues.text(row, "tool_name"));
        String sent = JsonValues.text(row, "api_content");
        return Messages.with(draft, "api_content", sent.equals(message.text()) ? "" : sent);
    }

    /**
     * The name under which the session's own user writes. In a group each message starts with its sender in brackets,
     * and the session's display name may be that of the group.
     */
    private static String opener(Reading reading, JsonNode session) {
        String name = JsonValues.text(session, "display_name");
        List<Optional<String>> senders = reading
                .database()
                .list(
                        "SELECT substr(content, 1, 100) AS start FROM messages WHERE session_id = ? AND role = 'user' ORDER BY rowid LIMIT 200",
                        JsonValues.text(session, "id"))
                .stream()
                .map(row -> OwnWords.sender(JsonValues.text(row, "start")))
                .toList();
        return senders.isEmpty() || senders.contains(Optional.of(name))
                ? name
                : senders.get(0).orElse(name);
    }

    /** Others in a group speak under their own names, and their words are not those of the account's user. */
    private static Draft attributed(Draft message, JsonNode row, JsonNode session, Supplier<String> opener) {
        boolean asUser = "user".equals(message.role());
        if (JsonValues.isSet(row.path("_compressed_summary"))
                || (asUser
                        && (NOTICE.matcher(message.text()).lookingAt()
                                || UNATTENDED.contains(JsonValues.text(session, "source"))))) {
            return message.withOrigin(Origin.AGENT);
        }
        return !asUser
                ? message
                : OwnWords.sender(message.text())
                        .map(name -> message.withSpeaker(name)
                                .withOrigin(name.equals(opener.get()) ? Origin.USER : Origin.UNKNOWN))
                        .orElseGet(() -> message.withSpeaker(JsonValues.first(session, "display_name")));
    }
}
