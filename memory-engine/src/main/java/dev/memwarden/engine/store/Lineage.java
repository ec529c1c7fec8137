package dev.memwarden.engine.store;

import dev.memwarden.engine.Link;
import dev.memwarden.engine.Link.Relation;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.text.Texts;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The links between memories, by row number. */
public final class Lineage {
    /** One end of a link. */
    public record Edge(long row, Relation relation) {}

    /** What a memory takes over from its sources. */
    record Inheritance(Status status, double trustCeiling, int parents) {}

    private record Parent(Relation relation, String status, double trust) {}

    private static final List<Status> WITHHOLDING = List.of(Status.QUARANTINED, Status.RESTRICTED, Status.DELETED);

    private final Seals seals;

    public Lineage(Seals seals) {
        this.seals = seals;
    }

    /** Derivation never crosses users. Within one, an app may draw on its projects ({@code app/project}). */
    public static boolean mayDerive(Scope child, Scope parent) {
        return child.sameUser(parent.app().startsWith(child.app() + "/") ? parent.withApp(child.app()) : parent);
    }

    public List<Edge> parents(Sql sql, long row) {
        return sql.list("SELECT parent, relation FROM link WHERE child = ? ORDER BY parent", Lineage::edge, row);
    }

    public List<Edge> children(Sql sql, long row) {
        return sql.list("SELECT child, relation FROM link WHERE parent = ? ORDER BY child", Lineage::edge, row);
    }

    /** The rows given, then everything that falls with them: what was derived, and what loses its last support. */
    public Set<Long> withDependents(Sql sql, Collection<Long> rows) {
        Set<Long> falling = new LinkedHashSet<>(rows);
        Map<Long, Long> supportsLeft = new HashMap<>();
        Deque<Long> pending = new ArrayDeque<>(falling);
        while (!pending.isEmpty()) {
            for (Edge child : children(sql, pending.remove())) {
                boolean falls = child.relation == Relation.DERIVED;
                if (child.relation == Relation.SUPPORTS) {
                    long left = supportsLeft.computeIfAbsent(child.row, row -> countSupports(sql, row)) - 1;
                    supportsLeft.put(child.row, left);
                    falls = left == 0;
                }
                if (falls && falling.add(child.row)) {
                    pending.add(child.row);
                }
            }
        }
        return falling;
    }

    /** The rows given, then everything that they went into, even if it has other support and would not fall with them. */
    public Set<Long> withDescendants(Sql sql, Collection<Long> rows) {
        Set<Long> family = new LinkedHashSet<>(rows);
        Deque<Long> pending = new ArrayDeque<>(family);
        while (!pending.isEmpty()) {
            for (Edge child : children(sql, pending.remove())) {
                if (child.relation != Relation.SERVED_BEFORE && family.add(child.row)) {
                    pending.add(child.row);
                }
            }
        }
        return family;
    }

    /** A memory's links as a draft takes them. */
    public List<Link> links(Sql sql, long row) {
        return sql.list(
                "SELECT relation, id FROM link JOIN memory ON row = parent WHERE child = ? ORDER BY parent",
                found -> new Link(Texts.constant(Relation.class, found.getString(1)), found.getString(2)),
                row);
    }

    /** How many derived and supports links the memory has, which its sealed state also records. */
    public long countSources(Sql sql, long row) {
        return sql.number("SELECT count(*) FROM link WHERE child = ? AND relation != 'served_before'", row);
    }

    /** Whether the link is new. */
    boolean add(Sql sql, long child, Edge parent) {
        int added = sql.update(
                "INSERT OR IGNORE INTO link (child, parent, relation, seal) VALUES (?, ?, ?, ?)",
                child,
                parent.row,
                parent.relation,
                seals.link(child, parent.row, parent.relation));
        return added == 1;
    }

    boolean isSupported(Sql sql, long row) {
        return sql.exists("SELECT 1 FROM link WHERE child = ? AND relation = 'supports'", row);
    }

    /** What a stored memory takes over from the sources that it has now. */
    Inheritance inheritance(Sql sql, long row) {
        return inheritance(sql.list(
                "SELECT relation, status, trust FROM link CROSS JOIN memory ON row = parent"
                        + " WHERE child = ? AND relation != 'served_before'",
                found -> new Parent(
                        Texts.constant(Relation.class, found.getString(1)), found.getString(2), found.getDouble(3)),
                row));
    }

    Inheritance inheritance(Sql sql, List<Edge> edges) {
        List<Parent> parents = new ArrayList<>();
        for (Edge edge : edges) {
            if (edge.relation != Relation.SERVED_BEFORE) {
                sql.each(
                        "SELECT status, trust FROM memory WHERE row = ?",
                        row -> parents.add(new Parent(edge.relation, row.getString(1), row.getDouble(2))),
                        edge.row);
            }
        }
        return inheritance(parents);
    }

    private static Inheritance inheritance(List<Parent> parents) {
        List<Parent> binding = new ArrayList<>(of(parents, Relation.DERIVED));
        List<Parent> supports = of(parents, Relation.SUPPORTS);
        List<Parent> standing = supports.stream()
                .filter(parent -> passedOn(parent) == Status.ACTIVE)
                .toList();
        // A fact is as good as its best support that still stands. With none left, all of them count against it.
        standing.stream().max(Comparator.comparingDouble(Parent::trust)).ifPresent(binding::add);
        if (standing.isEmpty()) {
            binding.addAll(supports);
        }
        Status status = WITHHOLDING.stream()
                .filter(reason -> binding.stream().anyMatch(parent -> passedOn(parent) == reason))
                .findFirst()
                .orElse(Status.ACTIVE);
        return new Inheritance(
                status, binding.stream().mapToDouble(Parent::trust).min().orElse(1), parents.size());
    }

    private static Status passedOn(Parent parent) {
        if (parent.status.equals(MemoryRow.ERASING)) {
            return Status.DELETED;
        }
        Status status = Texts.constant(Status.class, parent.status);
        return WITHHOLDING.contains(status) ? status : Status.ACTIVE;
    }

    private static List<Parent> of(List<Parent> parents, Relation relation) {
        return parents.stream().filter(parent -> parent.relation == relation).toList();
    }

    private static long countSupports(Sql sql, long row) {
        return sql.number("SELECT count(*) FROM link WHERE child = ? AND relation = 'supports'", row);
    }

    private static Edge edge(ResultSet row) throws SQLException {
        return new Edge(row.getLong(1), Texts.constant(Relation.class, row.getString(2)));
    }
}
