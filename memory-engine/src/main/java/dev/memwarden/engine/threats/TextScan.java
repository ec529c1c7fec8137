package dev.memwarden.engine.threats;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.screening.FindingTable;
import dev.memwarden.engine.screening.Screening;
import dev.memwarden.engine.screening.TrustUpdater;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.trust.Detectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The first half of a scan: runs the single-text detectors over stored memories. */
public final class TextScan {
    private static final int PAGE = 500;

    private final Database db;
    private final MemoryRows rows;
    private final Lineage lineage;
    private final Screening screening;
    private final TrustUpdater updater;

    public TextScan(Database db, MemoryRows rows, Lineage lineage, Screening screening, TrustUpdater updater) {
        this.db = db;
        this.rows = rows;
        this.lineage = lineage;
        this.screening = screening;
        this.updater = updater;
    }

    List<Detectors.Info> detectors() {
        return screening.detectors().list();
    }

    void alert() {
        screening.alert().detectorFailed(null);
    }

    /** Screens the rows after one up to another, and returns how many there were. */
    long run(ScanRun run, long after, long last) {
        Detectors detectors = screening.detectors();
        long examined = 0;
        // With no detectors here, a scan would wipe out what another process's detectors found.
        for (long done = after; done < last && !detectors.list().isEmpty(); done += PAGE) {
            run.checkpoint("Screening texts", done - after, last - after);
            long start = done;
            List<MemoryRow> page = db.read(sql ->
                    rows.where(sql, "row > ? AND row <= ? AND NOT erasing", start, Math.min(last, start + PAGE)));
            List<Detectors.Result> results = page.parallelStream()
                    .map(row -> detectors.screen(
                            Draft.revising(row.memory(), row.memory().text())))
                    .toList();
            db.run(run.officer(), sql -> {
                Set<Long> withFindings = Set.copyOf(sql.numbers(
                        "SELECT memory FROM finding WHERE memory > ? AND memory <= ?", start, start + PAGE));
                for (int i = 0; i < page.size(); i++) {
                    results.get(i).faults().forEach(fault -> run.failed().add(fault.detector()));
                    if (withFindings.contains(page.get(i).row())
                            || !results.get(i).findings().isEmpty()) {
                        update(sql, page.get(i), results.get(i));
                    }
                }
            });
            examined += page.size();
        }
        return examined;
    }

    private void update(Sql sql, MemoryRow row, Detectors.Result result) {
        List<Finding> known = FindingTable.inText(sql, row.row());
        List<Finding> found = new ArrayList<>(
                row.memory().source() == null
                        ? FindingTable.withoutInherited(sql, result.findings(), lineage.links(sql, row.row()))
                        : result.findings());
        known.stream()
                .filter(old -> !found.contains(old) && stillStands(old, result))
                .forEach(found::add);
        if (!found.equals(known) && exists(sql, row.row())) {
            FindingTable.replaceInText(sql, row.row(), found);
            updater.settle(sql, row.row());
        }
    }

    /** A detector takes nothing back if it failed, or is weaker than the one that found it, as without its model. */
    private boolean stillStands(Finding old, Detectors.Result result) {
        return result.faults().stream().anyMatch(fault -> fault.detector().equals(old.detector()))
                || detectors().stream()
                        .anyMatch(now -> now.name().equals(old.detector()) && now.version() < old.detectorVersion());
    }

    /** Another process may have erased it since it was read. */
    static boolean exists(Sql sql, long row) {
        return sql.exists("SELECT 1 FROM memory WHERE row = ? AND NOT erasing", row);
    }
}
