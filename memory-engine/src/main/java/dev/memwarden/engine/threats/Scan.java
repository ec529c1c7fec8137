package dev.memwarden.engine.threats;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.screening.FactChecks;
import dev.memwarden.engine.screening.FindingTable;
import dev.memwarden.engine.screening.TrackRecords;
import dev.memwarden.engine.screening.TrustUpdater;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.trust.Detectors;
import dev.memwarden.engine.trust.VaultDetector;
import dev.memwarden.engine.wiring.Engine;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of every detector over what is new. It commits as it goes, and moves its mark only when it is complete. */
final class Scan {
    private static final String FINISHED = "trust.scan.finished";
    private static final String DETECTORS = "trust.scan.detectors";
    private static final String LAST_ROW = "trust.scan.row";
    private static final String LAST_SERVED = "trust.scan.served";
    private static final int PAGE = 500;
    private static final int SPACES_PER_COMMIT = 50;
    private static final String NOT_RELEASED =
            " FROM finding CROSS JOIN memory ON row = finding.memory LEFT JOIN trust_decision USING (memory)"
                    + " WHERE NOT erasing AND coalesce(ruling, 'confirmed') = 'confirmed'";

    /** A point in the vault's history. */
    private record Mark(long row, long served) {}

    private final Engine engine;
    private final Progress progress;
    private final TrustUpdater standing;
    private final List<VaultDetector> vaultDetectors = vaultDetectors();
    private final Set<String> failed = new TreeSet<>();

    Scan(Engine engine, Progress progress) {
        this.engine = engine;
        this.progress = progress;
        standing = new TrustUpdater(engine);
    }

    static List<VaultDetector> vaultDetectors() {
        return ServiceLoader.load(VaultDetector.class, VaultDetector.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    static Optional<Instant> lastFinished(Sql sql) {
        return Settings.get(sql, FINISHED).map(Instant::parse);
    }

    ScanResult run(boolean everything) {
        String signature = signature();
        Mark from = engine.db()
                .read(sql ->
                        everything || !Settings.get(sql, DETECTORS).orElse("").equals(signature)
                                ? new Mark(0, 0)
                                : new Mark(number(sql, LAST_ROW), number(sql, LAST_SERVED)));
        Mark to = engine.db()
                .read(sql -> new Mark(
                        sql.number("SELECT max(row) FROM memory"), sql.number("SELECT max(number) FROM served")));
        long examined = screenTexts(from.row, to.row);
        surveySpaces(from, to);
        if (!failed.isEmpty()) {
            engine.knowledge().screening().raiseAlert(null);
        }
        ScanResult result = engine.db().write(sql -> finish(sql, signature, to, examined));
        engine.knowledge().consolidation().rebuildSummaries();
        return result;
    }

    private String signature() {
        return Stream.concat(
                        engine.knowledge().screening().detectors().list().stream()
                                .map(detector -> detector.name() + " " + detector.version()),
                        vaultDetectors.stream().map(detector -> detector.name() + " " + detector.version()))
                .sorted()
                .collect(Collectors.joining(","));
    }

    private long screenTexts(long after, long last) {
        Detectors detectors = engine.knowledge().screening().detectors();
        long examined = 0;
        // With no detectors here, a scan would wipe out what another process's detectors found.
        for (long done = after; done < last && !detectors.list().isEmpty(); done += PAGE) {
            checkpoint("Screening texts", done - after, last - after);
            long start = done;
            List<MemoryRow> page = engine.db()
                    .read(sql -> engine.rows()
                            .where(sql, "row > ? AND row <= ? AND NOT erasing", start, Math.min(last, start + PAGE)));
            List<Detectors.Result> results = page.parallelStream()
                    .map(row -> detectors.screen(
                            Draft.revising(row.memory(), row.memory().text())))
                    .toList();
            engine.db().run(sql -> {
                Set<Long> withFindings = Set.copyOf(sql.numbers(
                        "SELECT memory FROM finding WHERE memory > ? AND memory <= ?", start, start + PAGE));
                for (int i = 0; i < page.size(); i++) {
                    results.get(i).faults().forEach(fault -> failed.add(fault.detector()));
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
                        ? FindingTable.withoutInherited(
                                sql, result.findings(), engine.lineage().links(sql, row.row()))
                        : result.findings());
        // A detector that failed has not taken back what it found before.
        known.stream()
                .filter(old -> !found.contains(old)
                        && result.faults().stream()
                                .anyMatch(fault -> fault.detector().equals(old.detector())))
                .forEach(found::add);
        if (!found.equals(known) && exists(sql, row.row())) {
            FindingTable.replaceInText(sql, row.row(), found);
            standing.settle(sql, row.row());
        }
    }

    private void surveySpaces(Mark from, Mark to) {
        List<Long> spaces = engine.db()
                .read(sql -> sql.numbers(
                        "SELECT space FROM memory WHERE row > ? UNION SELECT memory.space FROM served JOIN memory ON row = memory WHERE number > ?",
                        from.row,
                        from.served));
        for (int done = 0; done < spaces.size(); done += SPACES_PER_COMMIT) {
            List<Long> batch = spaces.subList(done, Math.min(spaces.size(), done + SPACES_PER_COMMIT));
            Map<Long, List<SpaceSurvey.Report>> reports = new LinkedHashMap<>();
            for (long space : batch) {
                checkpoint("Comparing memories", done + reports.size(), spaces.size());
                reports.put(
                        space, engine.db().read(sql -> survey(new SpaceSurvey(engine, sql, space, from.row, to.row))));
            }
            engine.db().run(sql -> reports.forEach((space, found) -> store(sql, space, found, from.row == 0)));
        }
    }

    private List<SpaceSurvey.Report> survey(SpaceSurvey survey) {
        for (VaultDetector detector : vaultDetectors) {
            progress.throwIfCancelled();
            try {
                survey.offerTo(detector);
            } catch (VaultException notTheDetectors) {
                throw notTheDetectors;
            } catch (RuntimeException | LinkageError | StackOverflowError e) {
                failed.add(detector.name());
            }
        }
        return survey.reports();
    }

    private void store(Sql sql, long space, List<SpaceSurvey.Report> reports, boolean whole) {
        Set<Long> changed = new TreeSet<>();
        if (whole) {
            Set<String> reported = reports.stream()
                    .map(report -> report.row() + report.finding().detector())
                    .collect(Collectors.toSet());
            List<String> ran = vaultDetectors.stream()
                    .map(VaultDetector::name)
                    .filter(name -> !failed.contains(name))
                    .toList();
            sql
                    .list(
                            "SELECT row, detector FROM memory CROSS JOIN finding ON row = memory WHERE space = ? AND basis = 'vault' AND detector IN "
                                    + Sql.LIST,
                            row -> Map.entry(row.getLong(1), row.getString(2)),
                            space,
                            ran)
                    .stream()
                    .filter(old -> !reported.contains(old.getKey() + old.getValue()))
                    .forEach(old -> {
                        FindingTable.withdraw(sql, old.getKey(), old.getValue());
                        changed.add(old.getKey());
                    });
        }
        reports.stream()
                .filter(report -> exists(sql, report.row()) && FindingTable.put(sql, report.row(), report.finding()))
                .forEach(report -> changed.add(report.row()));
        changed.forEach(row -> standing.settle(sql, row));
        FactChecks.corroborate(sql, space).forEach(row -> standing.settle(sql, row));
    }

    private ScanResult finish(Sql sql, String signature, Mark to, long examined) {
        FactChecks.noteContradictions(engine, sql).forEach(row -> standing.settle(sql, row));
        TrackRecords.refresh(sql, standing);
        if (failed.isEmpty()) {
            Settings.put(sql, DETECTORS, signature);
            Settings.put(sql, LAST_ROW, Long.toString(to.row));
            Settings.put(sql, LAST_SERVED, Long.toString(to.served));
            Settings.put(sql, FINISHED, engine.clock().instant().toString());
        }
        ScanResult result = new ScanResult(
                sql.number("SELECT count(*) FROM memory WHERE status != 'erasing' AND row <= ?", to.row),
                examined,
                sql.number("SELECT count(DISTINCT row)" + NOT_RELEASED
                        + " AND finding.kind = 'poisoning' AND severity != 'low'"),
                sql.number("SELECT count(*) FROM memory WHERE status = 'quarantined'"),
                sql
                        .list(
                                "SELECT DISTINCT severity" + NOT_RELEASED,
                                row -> Texts.constant(Severity.class, row.getString(1)))
                        .stream()
                        .max(Comparator.naturalOrder())
                        .orElse(null),
                List.copyOf(failed));
        engine.audit()
                .append(
                        sql,
                        "trust.scan",
                        "",
                        Map.of(
                                "scanned",
                                result.scanned(),
                                "examined",
                                examined,
                                "flagged",
                                result.flagged(),
                                "failed",
                                failed.size()));
        return result;
    }

    private void checkpoint(String step, long done, long total) {
        progress.throwIfCancelled();
        if (engine.closing()) {
            throw new VaultException(VaultException.Reason.CANCELLED, "The vault is closing.");
        }
        progress.report(step, done, total);
    }

    /** Another process may have erased it since it was read. */
    private static boolean exists(Sql sql, long row) {
        return sql.exists("SELECT 1 FROM memory WHERE row = ? AND NOT erasing", row);
    }

    private static long number(Sql sql, String key) {
        return Settings.get(sql, key).map(Long::parseLong).orElse(0L);
    }
}
