package dev.memwarden.engine.write;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A rule that every write must pass. The write path asks each check in turn, in the order of these methods. */
public interface WriteCheck {
    /** The draft without what must not be stored. */
    default Draft mask(Draft draft) {
        return draft;
    }

    /** Why the draft, as its writer gave it, must not be stored at all. Asked early, and again under the lock. */
    default Optional<String> suppression(Sql sql, Draft given, RecordKeys keys) {
        return Optional.empty();
    }

    /** Off the lock, on any thread: adds what this check finds in the masked draft to the verdict so far. */
    default Verdict screen(@Nullable String source, Draft draft, Verdict verdict) {
        return verdict;
    }

    /**
     * In place of {@link #screen} where the writer does not wait for the models: only what is quick. The memory then
     * comes to {@link #screenLater}, and if it is from outside, no agent is served it before that.
     */
    default Verdict screenQuickly(@Nullable String source, Draft draft, Verdict verdict) {
        return screen(source, draft, verdict);
    }

    /**
     * Off the lock, on any thread of any process: what {@link #screenQuickly} left out. Returns the step that records the
     * outcome, which runs at most once, in the transaction that ends the memory's wait.
     */
    default Consumer<Sql> screenLater(MemoryRow row) {
        return sql -> {};
    }

    /** Under the lock, knowing the version that the draft would replace: the verdict that it is stored with. */
    default Verdict confirm(
            Sql sql, @Nullable String source, Draft draft, @Nullable MemoryRow previous, Verdict verdict) {
        return verdict;
    }

    /** Records the verdict, in the transaction that stores the row. */
    default void store(Sql sql, MemoryRow row, Verdict verdict) {}
}
