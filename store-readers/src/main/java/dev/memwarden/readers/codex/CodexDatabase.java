package dev.memwarden.readers.codex;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.personal.subject.Mention;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * The SQLite files of Codex CLI: what a model drew from each thread, from which Codex writes its Markdown memory
 * afresh, and the threads' titles, goals and logs.
 */
public final class CodexDatabase extends SqliteStore {
    private static final String MEMORIES = "stage1_outputs";
    private static final String THREADS = "threads";
    private static final List<String> TITLES = List.of("title", "first_user_message", "preview");

    public CodexDatabase() {
        super("codex-state", "Codex CLI's database");
    }

    @Override
    public boolean matches(Content content) {
        return content.hasTable(MEMORIES, "thread_id", "raw_memory")
                || content.hasTable(THREADS, "id", "rollout_path", "title")
                || content.hasTable("logs", "ts", "level", "feedback_log_body")
                || ((content.hasTable("_sqlx_migrations")
                                || content.input().name().matches("(?:logs|goals)_\\d+\\.sqlite"))
                        && (content.hasTable("logs", "ts", "level", "target", "thread_id")
                                || content.hasTable("thread_goals", "thread_id")
                                || content.hasTable("thread_items", "thread_id")));
    }

    @Override
    public void read(Reading reading) {
        eachRow(
                reading,
                MEMORIES,
                (place, locator, row) -> emit(
                        reading,
                        place,
                        locator,
                        texts(row, List.of("raw_memory", "rollout_summary")),
                        text -> placed(
                                reading,
                                Messages.with(Drafts.note(text, null), "slug", JsonValues.text(row, "rollout_slug")),
                                row,
                                "",
                                "thread_id")));
        // These repeat the transcripts, so a search has to find them, but no agent is served them.
        eachRow(
                reading,
                THREADS,
                (place, locator, row) -> emit(
                        reading,
                        place,
                        locator,
                        texts(row, TITLES),
                        text -> placed(reading, Drafts.note(text, "user"), row, "threads/", "id")
                                .withLifecycle(Status.SUPERSEDED)));
        eachRow(
                reading,
                "thread_goals",
                (place, locator, row) -> emit(
                        reading,
                        place,
                        locator,
                        JsonValues.text(row, "objective"),
                        text -> placed(reading, Drafts.note(text, "user"), row, "goals/", "thread_id")
                                .withLifecycle(Status.SUPERSEDED)));
    }

    /** Codex writes the Markdown under memories/ again from these files. */
    @Override
    public List<Path> copiesOf(Path source) {
        return Beside.folderNamed(source, "memories").stream()
                .flatMap(folder -> Beside.files(folder.resolveSibling("."), "(memories|state)_\\d+\\.sqlite"))
                .toList();
    }

    @Override
    public boolean cutsRecords() {
        return true;
    }

    @Override
    public boolean canCut(Entry record) {
        return record.locator().get(0).equals(MEMORIES);
    }

    /** The record ends with the summary, which stays apart if nothing was cut from it. */
    @Override
    protected void cut(StoreRows rows, List<String> locator, String text) {
        List<String> row = List.of(locator.get(1));
        String summary = rows.values(MEMORIES, "rollout_summary", StoreRows.ROWID, row).stream()
                .filter(old -> text.endsWith("\n" + old))
                .findFirst()
                .orElse("");
        String memory = summary.isEmpty() ? text : text.substring(0, text.length() - summary.length() - 1);
        rows.set(MEMORIES, "raw_memory", memory, StoreRows.ROWID, row);
        rows.set(MEMORIES, "rollout_summary", summary, StoreRows.ROWID, row);
    }

    @Override
    protected Layout layout() {
        return Layout.EMPTY.withQueues("logs").withUntouched("_sqlx_migrations");
    }

    /** A thread's row stays, since it leads to the transcript. */
    @Override
    protected void remove(StoreRows rows, List<List<String>> locators) {
        List<String> threads = locators.stream()
                .filter(locator -> locator.get(0).equals(THREADS))
                .map(locator -> locator.get(1))
                .toList();
        TITLES.forEach(column -> rows.set(THREADS, column, Mention.REDACTED, StoreRows.ROWID, threads));
        super.remove(
                rows,
                locators.stream()
                        .filter(locator -> !locator.get(0).equals(THREADS))
                        .toList());
    }

    private static String texts(JsonNode row, List<String> columns) {
        return Messages.joined(
                columns.stream().map(column -> JsonValues.text(row, column)).distinct());
    }

    private static Draft placed(Reading reading, Draft draft, JsonNode row, String prefix, String thread) {
        return draft.withSourceId(prefix + JsonValues.text(row, thread))
                .withScope(Scope.defaults().withSession(JsonValues.first(row, thread)))
                .withCreatedAt(reading.time(row, "generated_at", "created_at", "created_at_ms"));
    }

    @Override
    public Map<String, String> passedOver() {
        Map<String, String> reasons = new HashMap<>(super.passedOver());
        reasons.put("thread_items", "copy of the transcripts");
        return reasons;
    }
}
