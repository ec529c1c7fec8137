package dev.memwarden.engine.privacy;

import dev.memwarden.engine.keys.SecretBox;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.store.Causes;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each memory a cause for every hold and restriction that covers it. */
final class MeasureCauses {
    /** A measure's coverage changes only with its encrypted subject, whose first bytes are random. */
    private record Version(String id, String nonce) {}

    private final MemoryRows rows;
    private final Causes causes;
    private final IdentifierHashes hashes;
    private final SecretBox box;
    private final Map<Version, MeasureCoverage> loaded = new ConcurrentHashMap<>();

    MeasureCauses(MemoryRows rows, Causes causes, IdentifierHashes hashes, SecretBox box) {
        this.rows = rows;
        this.causes = causes;
        this.hashes = hashes;
        this.box = box;
    }

    byte[] seal(MeasureCoverage.Person person) {
        return box.seal(Json.mapper().writeValueAsBytes(person));
    }

    /** Covers the chosen memories with all their versions, the accounts, and whatever is stored after that row. */
    void coverPlaced(Sql sql, String measure, List<String> firstIds, List<String> users, long after) {
        MeasureCoverage coverage = load(sql, measure);
        Set<Long> covered = new TreeSet<>();
        firstIds.forEach(id -> rows.versions(sql, id).forEach(row -> covered.add(row.row())));
        covered.addAll(matching(sql, coverage, "user IN " + Sql.LIST, users));
        covered.addAll(matching(sql, coverage, "row > ?", after));
        causes.add(sql, covered, measure);
    }

    void coverNew(Sql sql, MemoryRow row) {
        if (row.state().restricted() || row.state().held()) {
            String firstId = row.memory().firstId();
            rows.first(
                            sql,
                            "first_id = ? AND version > 1 AND version < ? ORDER BY version DESC",
                            firstId,
                            row.memory().version())
                    .or(() -> rows.byId(sql, firstId))
                    .filter(previous -> previous.row() != row.row())
                    .ifPresent(previous -> causes.inherit(sql, previous.memory(), row));
        }
        List<Version> inForce = sql.list(
                "SELECT id, hex(substr(subject, 1, 12)) FROM measure WHERE released_at IS NULL",
                found -> new Version(found.getString(1), found.getString(2)));
        loaded.keySet().retainAll(Set.copyOf(inForce));
        for (Version measure : inForce) {
            if (loaded.computeIfAbsent(measure, any -> load(sql, measure.id)).includes(row.memory())) {
                causes.add(sql, List.of(row.row()), measure.id);
            }
        }
    }

    /**
     * Reads every memory against every measure. A released one only explains a flag that it left behind, in a backup
     * or a vault of format 1.
     */
    void coverAll(Sql sql) {
        sql.update(
                "DELETE FROM cause WHERE cause NOT IN (?, ?) AND cause NOT IN (SELECT id FROM measure)",
                Causes.OFFICER,
                Causes.RETENTION);
        Map<String, MeasureCoverage> inForce = where(sql, "released_at IS NULL");
        Map<String, MeasureCoverage> all = where(sql, "true");
        Map<String, List<Long>> covered = new HashMap<>();
        rows.each(sql, inForce.isEmpty() ? "restricted OR held" : "true", row -> {
            boolean flagged = row.state().restricted() || row.state().held();
            (flagged ? all : inForce).forEach((id, coverage) -> {
                if (coverage.includes(row.memory())) {
                    covered.computeIfAbsent(id, any -> new ArrayList<>()).add(row.row());
                }
            });
        });
        covered.forEach((id, numbers) -> sql.update(
                "INSERT OR IGNORE INTO cause SELECT id, ?, 0 FROM memory WHERE row IN " + Sql.LIST, id, numbers));
    }

    /** Cuts these identifiers out of the restrictions that the erasure's tenant includes. */
    void forget(Sql sql, Subject erased) {
        Map<String, MeasureCoverage.Person> followed = new HashMap<>();
        sql.each(
                "SELECT id, subject FROM measure WHERE kind = 'restriction' AND subject IS NOT NULL AND ? IN ('', tenant)",
                row -> followed.put(row.getString(1), open(row.getBytes(2))),
                hashes.ofTenant(erased.tenant()));
        followed.forEach((id, person) -> {
            MeasureCoverage.Person rest = person.without(erased);
            if (!rest.equals(person)) {
                sql.update(
                        "UPDATE measure SET subject = ? WHERE id = ?",
                        rest.subject().all().isEmpty() ? null : seal(rest),
                        id);
            }
        });
    }

    private List<Long> matching(Sql sql, MeasureCoverage coverage, String condition, Object argument) {
        List<Long> found = new ArrayList<>();
        rows.each(
                sql,
                condition,
                row -> {
                    if (coverage.includes(row.memory())) {
                        found.add(row.row());
                    }
                },
                argument);
        return found;
    }

    private Map<String, MeasureCoverage> where(Sql sql, String condition) {
        Map<String, MeasureCoverage> coverages = new HashMap<>();
        sql.list("SELECT id FROM measure WHERE " + condition, row -> row.getString(1))
                .forEach(id -> coverages.put(id, load(sql, id)));
        return coverages;
    }

    private MeasureCoverage load(Sql sql, String id) {
        return sql.first(
                        "SELECT covers, tenant, subject FROM measure WHERE id = ?",
                        row -> new MeasureCoverage(
                                hashes,
                                row.getString(1),
                                row.getString(2),
                                row.getBytes(3) == null ? null : open(row.getBytes(3))),
                        id)
                .orElseThrow();
    }

    private MeasureCoverage.Person open(byte[] sealed) {
        return Json.mapper().readValue(box.open(sealed), MeasureCoverage.Person.class);
    }
}
