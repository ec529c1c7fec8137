package dev.memwarden.engine.hosts;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.knowledge.Voice;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import dev.memwarden.engine.working.AgentAccess;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the vault knows of agent hosts: what each has written, and how far it has read its own transcripts. */
public final class Hosts {
    /**
     * What a host has written.
     *
     * @param lastWrite null if it has written nothing
     */
    public record Activity(long memories, @Nullable Instant lastWrite) {}

    private static final int CANDIDATES = 1000;

    private final Engine engine;

    public Hosts(Engine engine) {
        this.engine = engine;
    }

    /** Loads the embedding model, which a short-lived process can do on another thread while its vault opens. */
    public static void preloadModel(VaultOptions options) {
        try {
            Embedder.of(Objects.toString(options.model(), Embedder.BUNDLED), options.embeddingCacheSize())
                    .info();
        } catch (VaultException unusable) {
            // The first use of the model reports it.
        }
    }

    /** The activity of the host whose key has, or had, that name. */
    public Activity activity(String hostName) {
        engine.requirePerson();
        String source = engine.sources().idOf(SourceRegistry.HOST, hostName);
        return engine.db()
                .read(sql -> new Activity(
                        sql.number("SELECT count(*) FROM memory WHERE source = ?", source),
                        sql.first(
                                        "SELECT stored_at FROM memory WHERE source = ? ORDER BY row DESC LIMIT 1",
                                        row -> Instant.ofEpochMilli(row.getLong(1)),
                                        source)
                                .orElse(null)));
    }

    /** Records that a host keeps copies out of the vault's reach, so that erasures list it as not cleaned. */
    public void recordConnection(String hostName) {
        engine.requireOfficer();
        engine.sources().register(SourceRegistry.HOST, hostName);
    }

    /** The graph that agents of this scope keep by hand. Hold on to it: it caches what its searches need. */
    public AgentGraph graph(Scope scope) {
        return new AgentGraph(engine.paths().agent(engine.caller(), scope), engine.rows());
    }

    /**
     * Recall among the memories that pass a test, which sees the best thousand or, for a blank query, the newest
     * first. Only those returned count as served.
     */
    public List<Hit> recall(Scope scope, Query query, Predicate<Memory> wanted) {
        AgentAccess access = engine.paths().agent(engine.caller(), scope);
        List<Hit> hits = query.text().isBlank()
                ? access.read(sql -> newest(sql, access, query, wanted))
                : engine.paths().recall(engine.caller()).search(scope, query.withLimit(CANDIDATES)).stream()
                        .filter(hit -> wanted.test(hit.memory()))
                        .limit(query.limit())
                        .toList();
        access.serve(sql -> hits.stream()
                .flatMap(hit -> access.find(sql, hit.memory().id()).stream())
                .toList());
        return hits;
    }

    /** What of a stored turn its writer said as themselves, and did not paste, forward or act. */
    public String ownWords(Memory turn) {
        engine.requireReach(turn.scope());
        return engine.db()
                .read(sql -> engine.rows()
                        .byId(sql, turn.id())
                        .filter(row -> !row.withheld() && row.memory().scope().equals(turn.scope()))
                        .map(row -> Voice.ownWords(sql, row))
                        .orElse(""));
    }

    /** A keyed digest in hex, by which a host can recognise a text or a path again without keeping it. */
    public String digest(String text) {
        return engine.seals().hash().id("host digest", text);
    }

    /** What was last saved under that name, such as a transcript's path, in any session of this scope. */
    public Optional<String> bookmark(Scope scope, String name) {
        String id = bookmarkId(scope, name);
        return engine.db()
                .read(sql -> sql.first("SELECT state FROM host_bookmark WHERE id = ?", row -> row.getString(1), id));
    }

    /** No erasure reaches a bookmark, so its state must hold only numbers, opaque ids and {@link #digest}s. */
    public void saveBookmark(Scope scope, String name, String state) {
        saveBookmarks(scope, Map.of(name, state));
    }

    /** {@link #saveBookmark} for each name, in one commit. */
    public void saveBookmarks(Scope scope, Map<String, String> states) {
        engine.requireWriter();
        engine.db()
                .run(sql -> states.forEach((name, state) -> sql.update(
                        "INSERT OR REPLACE INTO host_bookmark (id, state) VALUES (?, ?)",
                        bookmarkId(scope, name),
                        state)));
    }

    private List<Hit> newest(Sql sql, AgentAccess access, Query query, Predicate<Memory> wanted) {
        List<Hit> hits = new ArrayList<>();
        for (long before = Long.MAX_VALUE; before > 0 && hits.size() < query.limit(); ) {
            Conditions where = new Conditions()
                    .and("space = ? AND row < ? AND +status IN ('active', 'archived')", access.space(), before)
                    .andIfSet("kind = ?", query.kind())
                    .andIfSet("tier = ?", query.tier());
            List<MemoryRow> page =
                    engine.rows().where(sql, where.sql() + " ORDER BY row DESC LIMIT 200", where.arguments());
            page.stream()
                    .filter(row -> access.sees(row) && wanted.test(row.memory()))
                    .limit(query.limit() - hits.size())
                    .forEach(row -> hits.add(new Hit(
                            row.memory(), 0, Map.of(), true, row.memory().text())));
            before = page.isEmpty() ? 0 : page.get(page.size() - 1).row();
        }
        return hits;
    }

    private String bookmarkId(Scope scope, String name) {
        engine.requireReach(scope);
        return engine.seals()
                .hash()
                .id("host bookmark", scope.app(), scope.tenant(), scope.user(), scope.agent(), name);
    }
}
