package dev.memwarden.engine.hosts;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.Internal;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.wiring.Engine;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the vault knows of agent hosts: what each has written, and how far it has read its own transcripts. */
@Api
public final class Hosts {
    /**
     * What a host has written.
     *
     * @param lastWrite null if it has written nothing
     */
    public record Activity(long memories, @Nullable Instant lastWrite) {}

    private final Engine engine;

    @Internal
    public Hosts(Engine engine) {
        this.engine = engine;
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

    /** A keyed digest in hex, by which a host can recognise a text or a path again without keeping it. */
    public String digest(String text) {
        return engine.seals().hash().id("host digest", text);
    }

    /** What was last saved about a transcript that is recorded in this scope, in whichever session. */
    public Optional<String> bookmark(Scope scope, Path transcript) {
        String id = bookmarkId(scope, transcript);
        return engine.db()
                .read(sql -> sql.first("SELECT state FROM host_bookmark WHERE id = ?", row -> row.getString(1), id));
    }

    /** No erasure reaches a bookmark, so its state must hold only numbers, opaque ids and {@link #digest}s. */
    public void saveBookmark(Scope scope, Path transcript, String state) {
        engine.requireWriter();
        String id = bookmarkId(scope, transcript);
        engine.db().run(sql -> sql.update("INSERT OR REPLACE INTO host_bookmark (id, state) VALUES (?, ?)", id, state));
    }

    private String bookmarkId(Scope scope, Path transcript) {
        engine.requireReach(scope);
        return engine.seals()
                .hash()
                .id("host bookmark", scope.app(), scope.tenant(), scope.user(), scope.agent(), transcript.toString());
    }
}
