package dev.memwarden.engine.hosts;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.recall.Recall;
import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.working.AgentAccess;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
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
    private static final String APPS = "SELECT app FROM memory WHERE user = ? AND agent = ? AND tenant = ? AND app ";

    private final Caller caller;
    private final Database db;
    private final MemoryRows rows;
    private final SourceRegistry sources;
    private final KeyedHash hash;
    private final Function<Scope, AgentAccess> agents;
    private final Recall recall;
    private final Supplier<ProjectMemory.Parts> projects;

    public Hosts(
            Caller caller,
            Database db,
            MemoryRows rows,
            SourceRegistry sources,
            KeyedHash hash,
            Function<Scope, AgentAccess> agents,
            Recall recall,
            Supplier<ProjectMemory.Parts> projects) {
        this.projects = projects;
        this.caller = caller;
        this.db = db;
        this.rows = rows;
        this.sources = sources;
        this.hash = hash;
        this.agents = agents;
        this.recall = recall;
    }

    /** The activity of the host whose key has, or had, that name. */
    public Activity activity(String hostName) {
        caller.inspector();
        String source = sources.idOf(SourceRegistry.HOST, hostName);
        return db.read(sql -> new Activity(
                sql.number("SELECT count(*) FROM memory WHERE source = ?", source),
                sql.first(
                                "SELECT stored_at FROM memory WHERE source = ? ORDER BY row DESC LIMIT 1",
                                row -> Instant.ofEpochMilli(row.getLong(1)),
                                source)
                        .orElse(null)));
    }

    /** Records that a host keeps copies out of the vault's reach, so that erasures list it as not cleaned. */
    public void recordConnection(String hostName) {
        caller.officer();
        sources.register(SourceRegistry.HOST, hostName);
    }

    /** The graph that agents of this scope keep by hand. Hold on to it: it caches what its searches need. */
    public AgentGraph graph(Scope scope) {
        return new AgentGraph(agents.apply(scope), rows);
    }

    /**
     * Recall among the memories that pass a test, which sees the best thousand or, for a blank query, the newest
     * first. Only those returned count as served.
     */
    public List<Hit> recall(Scope scope, Query query, Predicate<Memory> wanted) {
        AgentAccess access = agents.apply(scope);
        List<Hit> hits = query.text().isBlank()
                ? access.read(sql -> newest(sql, access, query, wanted))
                : recall.search(scope, query.withLimit(CANDIDATES)).stream()
                        .filter(hit -> wanted.test(hit.memory()))
                        .limit(query.limit())
                        .toList();
        access.serve(sql -> hits.stream()
                .flatMap(hit -> access.find(sql, hit.memory().id()).stream())
                .toList());
        return hits;
    }

    /** What an agent of that user knows in a project. Outside one, give the user's scope twice. */
    public ProjectMemory project(Scope user, Scope project) {
        caller.agent(user);
        caller.agent(project);
        return new ProjectMemory(caller, projects.get(), recall, user, project);
    }

    /** The user's scope narrowed to the app {@code APP/TITLE-ID}. A project that has memories keeps its first title. */
    public Scope projectScope(Scope user, String title, String id) {
        caller.agent(user);
        Scope titled = user.withApp(user.app() + "/" + title + "-" + id);
        return hasMemories(titled)
                ? titled
                : user.withApp(db.read(sql -> sql.first(
                                APPS + "> ? AND app < ? AND app LIKE ? LIMIT 1",
                                row -> row.getString(1),
                                user.user(),
                                user.agent(),
                                user.tenant(),
                                user.app() + "/",
                                user.app() + "0",
                                "%-" + id)
                        .orElse(titled.app())));
    }

    /** Whether that scope's agent has stored anything in its app. */
    public boolean hasMemories(Scope scope) {
        caller.agent(scope);
        return db.read(sql -> sql.exists(APPS + "= ?", scope.user(), scope.agent(), scope.tenant(), scope.app()));
    }

    /** A keyed digest in hex, by which a host can recognise a text or a path again without keeping it. */
    public String digest(String text) {
        return hash.id("host digest", text);
    }

    /** What was last saved under that name, such as a transcript's path, in any session of this scope. */
    public Optional<String> bookmark(Scope scope, String name) {
        String id = bookmarkId(scope, name);
        return db.read(sql -> sql.first("SELECT state FROM host_bookmark WHERE id = ?", row -> row.getString(1), id));
    }

    /** No erasure reaches a bookmark, so its state must hold only numbers, opaque ids and {@link #digest}s. */
    public void saveBookmark(Scope scope, String name, String state) {
        saveBookmarks(scope, Map.of(name, state));
    }

    /** {@link #saveBookmark} for each name, in one commit. */
    public void saveBookmarks(Scope scope, Map<String, String> states) {
        db.run(
                caller.writingAgent(scope),
                sql -> states.forEach((name, state) -> sql.update(
                        "INSERT OR REPLACE INTO host_bookmark (id, state) VALUES (?, ?)",
                        bookmarkId(scope, name),
                        state)));
    }

    private List<Hit> newest(Sql sql, AgentAccess access, Query query, Predicate<Memory> wanted) {
        List<Hit> hits = new ArrayList<>();
        for (long before = Long.MAX_VALUE; before > 0 && hits.size() < query.limit(); ) {
            Conditions where = new Conditions()
                    .and("space = ? AND row < ? AND +" + Visibility.CURRENT, access.space(), before)
                    .andIfSet("kind = ?", query.kind())
                    .andIfSet("tier = ?", query.tier());
            List<MemoryRow> page = rows.where(sql, where.sql() + " ORDER BY row DESC LIMIT 200", where.arguments());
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
        caller.agent(scope);
        return hash.id("host bookmark", scope.app(), scope.tenant(), scope.user(), scope.agent(), name);
    }
}
