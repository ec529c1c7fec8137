package dev.memwarden.readers.sqlite;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How a store's tables hang together. What a file lacks of it is passed over, since versions differ.
 *
 * @param queues tables of passing copies, whose rows are deleted and not blanked
 * @param untouched tables of accounts, keys and settings, in which nothing is blanked
 */
public record Layout(List<Link> links, Set<String> queues, Set<String> untouched) {
    public static final Layout EMPTY = new Layout(List.of(), Set.of(), Set.of());

    /** The child's rows go with the parent's row that has the same value. */
    record Link(String parent, String parentColumn, String child, String childColumn) {}

    /** Each argument is a table, a dot and a column. */
    public Layout link(String parent, String... children) {
        String[] from = parent.split("\\.", 2);
        Stream<Link> more = Stream.of(children)
                .map(child -> child.split("\\.", 2))
                .map(to -> new Link(from[0], from[1], to[0], to[1]));
        return new Layout(Stream.concat(links.stream(), more).toList(), queues, untouched);
    }

    public Layout withQueues(String... tables) {
        return new Layout(links, Set.of(tables), untouched);
    }

    public Layout withUntouched(String... tables) {
        return new Layout(links, queues, Set.of(tables));
    }
}
