package dev.memwarden.readers.claude;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.readers.chroma.Chroma;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Drafts;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.sqlite.Beside;
import dev.memwarden.readers.sqlite.Layout;
import dev.memwarden.readers.sqlite.SqliteStore;
import dev.memwarden.readers.sqlite.StoreRows;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The database of claude-mem: what a model observed in Claude Code's sessions, the prompts, and tools' results. */
public final class ClaudeMem extends SqliteStore {
    private static final String SESSIONS = "sdk_sessions";
    private static final String HOST_SESSION = "content_session_id";
    private static final String OWN_SESSION = "memory_session_id";
    private static final String[] OBSERVED = {"title", "subtitle", "narrative", "text", "facts"};
    private static final String[] USED = {"tool_input", "tool_response", "last_user_message", "last_assistant_message"};
    private static final Pattern COPY = Pattern.compile("((?:obs|summary|prompt)_\\d+).*");

    public ClaudeMem() {
        super("claude-mem", "claude-mem");
    }

    @Override
    public boolean matches(Content content) {
        return content.hasTable("observations")
                && (content.hasTable(SESSIONS)
                        || content.hasTable("session_summaries")
                        || content.hasTable("user_prompts"));
    }

    /** The ids are those that its copies in Chroma start with. */
    @Override
    public void read(Reading reading) {
        records(reading, "user_prompts", "prompt", text -> Draft.turn("user", text), "prompt_text");
        eachRow(reading, SESSIONS, (place, locator, row) -> {
            String prompt = JsonValues.text(row, "user_prompt");
            if (reading.database().has("user_prompts", HOST_SESSION, "prompt_text")
                    && !reading.database()
                            .list(
                                    "SELECT 1 FROM user_prompts WHERE content_session_id = ? AND prompt_text = ?",
                                    JsonValues.text(row, HOST_SESSION),
                                    prompt)
                            .isEmpty()) {
                reading.sink().skip("copy of a prompt");
            } else if (!prompt.isBlank()) {
                emit(
                        reading,
                        place,
                        locator,
                        prompt,
                        text -> placed(reading, Draft.turn("user", text), "session", row));
            }
        });
        records(reading, "observations", "obs", text -> Drafts.note(text, null), OBSERVED);
        records(
                reading,
                "session_summaries",
                "summary",
                text -> Drafts.note(text, null),
                "request",
                "investigated",
                "learned",
                "completed",
                "next_steps",
                "notes");
        records(reading, "memory_items", "item", text -> Drafts.note(text, null), OBSERVED);
        records(reading, "tool_uses", "tool", text -> Draft.turn("tool", text), USED);
        records(reading, "pending_messages", "pending", text -> Draft.turn("tool", text), USED);
    }

    @Override
    public List<Path> copiesOf(Path source) {
        return source.endsWith("claude-mem.db")
                ? Beside.files(source.resolveSibling("."), "chroma|backups|corpora|logs")
                        .toList()
                : List.of();
    }

    @Override
    protected Layout layout() {
        return Layout.EMPTY
                .link("memory_items.id", "memory_sources.memory_item_id")
                .withQueues("sync_outbox", "sync_content_outbox", "sync_dead_letter")
                .withUntouched("api_keys");
    }

    @Override
    protected Optional<Companion> companion() {
        return Optional.of(new Companion(new Chroma(), "chroma/chroma.sqlite3"));
    }

    @Override
    protected String originalOf(Draft copy) {
        return COPY.matcher(super.originalOf(copy)).replaceFirst("$1");
    }

    @Override
    protected void remove(StoreRows rows, List<List<String>> locators) {
        for (List<String> locator : locators) {
            List<String> row = List.of(locator.get(1));
            if (locator.get(0).equals(SESSIONS)) {
                rows.set(SESSIONS, "user_prompt", Mention.REDACTED, StoreRows.ROWID, row);
            } else if (locator.get(0).equals("user_prompts")
                    && rows.database().has(SESSIONS, HOST_SESSION, "user_prompt")
                    && rows.database().has("user_prompts", HOST_SESSION)) {
                rows.database()
                        .execute(
                                "UPDATE sdk_sessions SET user_prompt = ? WHERE (content_session_id, user_prompt) IN"
                                        + " (SELECT content_session_id, prompt_text FROM user_prompts WHERE rowid = ?)",
                                Mention.REDACTED,
                                Long.parseLong(locator.get(1)));
            }
        }
        super.remove(
                rows,
                locators.stream()
                        .filter(locator -> !locator.get(0).equals(SESSIONS))
                        .toList());
    }

    @Override
    protected void removeSessions(StoreRows rows, Set<String> sessions) {
        rows.delete(SESSIONS, HOST_SESSION, sessions);
    }

    private static void records(
            Reading reading, String table, String prefix, Function<String, Draft> record, String... columns) {
        eachRow(reading, table, (place, locator, row) -> {
            String text = Messages.joined(Stream.of(columns).flatMap(column -> {
                JsonNode json = JsonValues.parsed(row.path(column));
                return (column.equals("facts") || column.equals("tool_response")) && json.isContainer()
                        ? textsOf(json)
                        : Stream.of(
                                column.startsWith("tool_") && json.isContainer()
                                        ? json.toString()
                                        : JsonValues.text(row, column));
            }));
            JsonNode rest = row.deepCopy()
                    .retain("type", "concepts", "files_read", "files_modified", "files_edited", "tool_name");
            emit(
                    reading,
                    place,
                    locator,
                    text,
                    any -> placed(reading, Drafts.withRest(record.apply(text), rest), prefix, row));
        });
    }

    private static Draft placed(Reading reading, Draft draft, String prefix, JsonNode row) {
        String link = row.has(HOST_SESSION) ? HOST_SESSION : OWN_SESSION;
        JsonNode session = !reading.database().has(SESSIONS, link)
                ? row
                : reading
                        .database()
                        .list("SELECT * FROM sdk_sessions WHERE " + link + " = ?", JsonValues.text(row, link))
                        .stream()
                        .<JsonNode>map(found -> found)
                        .findFirst()
                        .orElse(row);
        return draft.withSourceId(prefix + "_" + JsonValues.text(row, "id"))
                .withScope(Scope.defaults()
                        .withApp(JsonValues.first(row.has("project") ? row : session, "project"))
                        .withSession(JsonValues.first(session, HOST_SESSION, OWN_SESSION)))
                .withCreatedAt(reading.time(row, "created_at", "created_at_epoch", "started_at"));
    }

    private static Stream<String> textsOf(JsonNode value) {
        return value.isContainer()
                ? value.valueStream().flatMap(ClaudeMem::textsOf)
                : value.isBoolean() ? Stream.empty() : Stream.of(JsonValues.text(value));
    }
}
