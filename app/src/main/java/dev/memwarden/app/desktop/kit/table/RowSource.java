package dev.memwarden.app.desktop.kit.table;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The answer to one query, which may be far too long to load. Every method is called off the UI thread. */
public interface RowSource<T> {
    long count();

    List<T> page(long offset, int limit);

    /** Every row, in any order, for export. */
    void forEach(Consumer<T> visitor);

    /** A source whose rows are at hand, and are read again at each count. */
    static <T> RowSource<T> of(Supplier<List<T>> read) {
        AtomicReference<List<T>> rows = new AtomicReference<>(List.of());
        return new RowSource<>() {
            @Override
            public long count() {
                rows.set(read.get());
                return Objects.requireNonNull(rows.get()).size();
            }

            @Override
            public List<T> page(long offset, int limit) {
                return Objects.requireNonNull(rows.get()).stream()
                        .skip(offset)
                        .limit(limit)
                        .toList();
            }

            @Override
            public void forEach(Consumer<T> visitor) {
                Objects.requireNonNull(rows.get()).forEach(visitor);
            }
        };
    }
}
