package dev.memwarden.engine.trust;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.recall.IndexEntry;
import dev.memwarden.engine.store.MemoryListener;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The write gate's screening. */
public final class Screening implements MemoryListener {
    private Screening() {}

    public static Screening of(Engine engine) {
        return engine.part(Screening.class, unused -> new Screening());
    }

    /** Off the lock, on any thread. */
    public Verdict screen(@Nullable String source, Draft draft, IndexEntry entry) {
        return new Verdict(List.of(), 0.8, false);
    }

    /** Under the lock, knowing the version that the draft would replace. */
    public Verdict confirm(
            Sql sql, @Nullable String source, Draft draft, @Nullable MemoryRow previous, Verdict verdict) {
        return verdict;
    }

    public void store(Sql sql, MemoryRow row, Verdict verdict) {}
}
