package dev.memwarden.app.desktop.kit.table;

import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableListBase;
import org.jspecify.annotations.Nullable;

/** A list of any length of which only a few pages are in memory. A row that is not reads as null. */
final class SparseList<T> extends ObservableListBase<@Nullable T> {
    static final int PAGE_SIZE = 100;
    static final int MOST_PAGES = 30;

    private final Map<Integer, List<T>> pages = new LinkedHashMap<>();
    private int size;

    @Override
    public @Nullable T get(int index) {
        List<T> page = pages.getOrDefault(index / PAGE_SIZE, List.of());
        return index >= 0 && index % PAGE_SIZE < page.size() ? page.get(index % PAGE_SIZE) : null;
    }

    @Override
    public int size() {
        return size;
    }

    /** The table asks this of its items, and the inherited answer would walk a million of them. */
    @Override
    public int indexOf(@Nullable Object row) {
        return positions(candidate -> candidate.equals(row)).findFirst().orElse(-1);
    }

    @Override
    public boolean contains(@Nullable Object row) {
        return indexOf(row) >= 0;
    }

    /** Where the rows in memory that match are. */
    IntStream positions(Predicate<T> wanted) {
        return pages.entrySet().stream()
                .flatMapToInt(page -> IntStream.range(0, page.getValue().size())
                        .filter(at -> wanted.test(page.getValue().get(at)))
                        .map(at -> page.getKey() * PAGE_SIZE + at))
                .filter(position -> position < size);
    }

    boolean hasPage(int page) {
        return pages.containsKey(page);
    }

    /** Takes in pages, and lets go of the oldest of those that are not to be kept. */
    void putPages(Map<Integer, List<T>> loaded, Set<Integer> keep) {
        pages.putAll(loaded);
        for (Iterator<Integer> oldest = pages.keySet().iterator(); pages.size() > MOST_PAGES && oldest.hasNext(); ) {
            int page = oldest.next();
            if (!keep.contains(page) && !loaded.containsKey(page)) {
                oldest.remove();
            }
        }
    }

    void reset(int newSize, Map<Integer, List<T>> loaded) {
        int oldSize = size;
        pages.clear();
        pages.putAll(loaded);
        size = newSize;
        if (newSize != oldSize) {
            fireChange(new Resized(oldSize, newSize));
        }
    }

    /** Rows came or went at the end. The inherited way of saying so would copy each row that went. */
    private final class Resized extends ListChangeListener.Change<@Nullable T> {
        private final int before;
        private final int after;
        private boolean told;

        Resized(int before, int after) {
            super(SparseList.this);
            this.before = before;
            this.after = after;
        }

        @Override
        public boolean next() {
            boolean first = !told;
            told = true;
            return first;
        }

        @Override
        public void reset() {
            told = false;
        }

        @Override
        public int getFrom() {
            return Math.min(before, after);
        }

        @Override
        public int getTo() {
            return after;
        }

        @Override
        public List<@Nullable T> getRemoved() {
            return Collections.<@Nullable T>nCopies(Math.max(0, before - after), null);
        }

        @Override
        protected int[] getPermutation() {
            return new int[0];
        }
    }
}
