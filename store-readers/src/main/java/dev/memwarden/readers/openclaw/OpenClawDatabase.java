package dev.memwarden.readers.openclaw;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.Leftovers;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Drafts;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.JsonTrees;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.sqlite.Beside;
import dev.memwarden.readers.sqlite.Layout;
import dev.memwarden.readers.sqlite.SqliteStore;
import dev.memwarden.readers.sqlite.StoreRows;
import dev.memwarden.readers.transcript.Pieces;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * An OpenClaw agent's SQLite file: its transcripts, and the index of its Markdown notes. Older versions keep only the
 * index, in memory/AGENT.sqlite.
 */
public final class OpenClawDatabase extends SqliteStore {
    private static final String CHUNKS = "memory_index_chunks";
    private static final String OLD_CHUNKS = "chunks";

    public OpenClawDatabase() {
        super("openclaw-database", "OpenClaw's database");
    }

    @Override
    public boolean matches(Content content) {
        return content.hasTable(StoredEvents.EVENTS, "session_id", "seq")
                || content.hasTable(CHUNKS, "path", "text")
                || content.hasTable(OLD_CHUNKS, "id", "path", "start_line", "end_line", "model", "text", "embedding");
    }

    @Override
    public void read(Reading reading) {
        eachRow(
                reading,
                StoredEvents.EVENTS,
                (place, locator, row) -> events(reading, place, locator, row, Status.ACTIVE));
        eachRow(
                reading,
                StoredEvents.ARCHIVES,
                (place, locator, row) -> events(reading, place, locator, row, Status.DELETED));
        // A chunk repeats a note, so a search has to find it, but no agent is served it.
        for (String table : List.of(CHUNKS, OLD_CHUNKS)) {
            eachRow(
                    reading,
                    table,
                    (place, locator, row) -> emit(
                            reading,
                            place,
                            locator,
                            JsonValues.text(row, "text"),
                            text -> Messages.with(Drafts.note(text, null), "path", JsonValues.text(row, "path"))
                                    .withSourceId("chunks/" + JsonValues.text(row, "id"))
                                    .withCreatedAt(reading.time(row, "updated_at"))
                                    .withLifecycle(Status.SUPERSEDED)));
        }
    }

    /** The notes of a workspace are not clean while an agent's index keeps them. */
    @Override
    public List<Path> copiesOf(Path source) {
        return Beside.folderNamed(source, "workspace(-.+)?").map(workspace -> workspace.resolveSibling(".")).stream()
                .flatMap(home -> Stream.concat(
                        Beside.files(home.resolve("agents"), ".+")
                                .flatMap(agent -> Beside.files(agent.resolve("agent"), "openclaw-agent\\.sqlite")),
                        Beside.files(home.resolve("memory"), ".+\\.sqlite")))
                .toList();
    }

    @Override
    public Map<String, String> passedOver() {
        Map<String, String> reasons = new HashMap<>(super.passedOver());
        Stream.of(
                        "transcript_events.event_json",
                        "transcript_events.event_zstd",
                        "session_transcript_archives.archive_blob")
                .forEach(column -> reasons.put(column, DECODED));
        reasons.put("transcript_events.navigation_json", "bookkeeping");
        return reasons;
    }

    @Override
    public boolean cutsRecords() {
        return true;
    }

    /** A chunk has a vector, a call's arguments have to stay JSON, and reasoning is signed. */
    @Override
    public boolean canCut(Entry record) {
        return record.locator().get(0).equals(StoredEvents.EVENTS)
                && !Set.of(Kinds.TOOL_CALL, "thought").contains(record.draft().kind());
    }

    @Override
    protected void erase(StoreRows rows, List<Entry> records, Map<Entry, String> kept) {
        remove(rows, records.stream().map(Entry::locator).distinct().toList());
        StoredEvents.blank(rows, records, kept);
    }

    @Override
    protected Layout layout() {
        return Layout.EMPTY
                .link(
                        CHUNKS + ".id",
                        CHUNKS + "_fts.id",
                        CHUNKS + "_vec.id",
                        "memory_index_chunk_recall_metadata.chunk_id",
                        "memory_index_chunk_provenance.chunk_id")
                .link(CHUNKS + ".hash", "memory_embedding_cache.hash")
                .link("chunks.id", "chunks_fts.id", "chunks_vec.id")
                .link("chunks.hash", "embedding_cache.hash")
                .withQueues("trajectory_runtime_events", "acp_parent_stream_events", "cache_entries")
                .withUntouched("auth_profile_store", "auth_profile_state");
    }

    @Override
    protected void remove(StoreRows rows, List<List<String>> locators) {
        for (List<String> locator : locators) {
            String table = locator.get(0);
            List<String> row = List.of(locator.get(1));
            if (table.equals(CHUNKS) || table.equals(OLD_CHUNKS)) {
                // With no hash the note counts as changed, and what is left of it is indexed again.
                rows.set(
                        table.equals(CHUNKS) ? "memory_index_sources" : "files",
                        "hash",
                        "",
                        "path",
                        rows.values(table, "path", StoreRows.ROWID, row));
                rows.delete(table, StoreRows.ROWID, row);
            }
        }
    }

    @Override
    protected void scrub(StoreRows rows, Leftovers leftovers) {
        StoredEvents.unpackThoseNaming(rows, leftovers);
    }

    private static void events(Reading reading, String place, List<String> locator, JsonNode row, Status status) {
        Optional<List<String>> lines = StoredEvents.linesOf(row);
        if (lines.isEmpty()) {
            reading.sink().reject(place, "The compressed value is damaged, or is past the limit of 32 MB.");
            return;
        }
        String session = JsonValues.text(row, "session_id");
        String user = userOf(reading.database(), session);
        String prefix = status == Status.DELETED ? "archive/" + JsonValues.text(row, "generation") + "/" : "";
        for (int at = 0; at < lines.get().size(); at++) {
            JsonNode event = JsonTrees.parseOrMissing(lines.get().get(at));
            if (!event.isObject()) {
                reading.sink().reject(place, "The event is not a JSON object.");
                continue;
            }
            String id =
                    Objects.requireNonNullElse(JsonValues.first(event, "id"), JsonValues.text(row, "seq") + "." + at);
            Pieces pieces = OpenClawSession.line(event).identify(prefix + id);
            List<Draft> drafts = Stream.concat(
                            pieces.drafts().stream(),
                            pieces.sideDrafts().stream().map(side -> side.withLifecycle(Status.SUPERSEDED)))
                    .toList();
            if (drafts.isEmpty()) {
                reading.sink().skip("bookkeeping");
            }
            for (Draft draft : drafts) {
                Scope scope = draft.scope().withSession(session);
                emit(
                        reading,
                        place,
                        List.of(locator.get(0), locator.get(1), String.valueOf(at)),
                        draft.text(),
                        text -> draft.withScope(scope.user().equals(Scope.DEFAULT) ? scope.withUser(user) : scope)
                                .withCreatedAt(
                                        event.has("timestamp")
                                                ? reading.time(event, "timestamp")
                                                : reading.time(row, "created_at"))
                                .withLifecycle(status == Status.ACTIVE ? draft.lifecycle() : status));
            }
        }
    }

    /** A conversation with one participant is that person's. */
    private static @Nullable String userOf(ForeignDatabase database, String session) {
        if (!database.has("session_participants", "session_key", "actor_id")
                || !database.has("session_windows", "session_id", "session_key")) {
            return null;
        }
        List<ObjectNode> actors = database.list(
                "SELECT DISTINCT actor_id FROM session_windows JOIN session_participants USING (session_key) WHERE session_id = ? LIMIT 2",
                session);
        return actors.size() == 1 ? JsonValues.first(actors.get(0), "actor_id") : null;
    }
}
