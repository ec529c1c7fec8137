package dev.memwarden.engine.trust;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.health.Pipeline;
import dev.memwarden.engine.recall.IndexEntry;
import dev.memwarden.engine.store.MemoryListener;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.trust.Findings.Basis;
import dev.memwarden.engine.wiring.Engine;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The write gate's screening. */
public final class Screening implements MemoryListener, AutoCloseable {
    private final Engine engine;
    private final Standing standing;
    private @Nullable Detectors detectors;

    private Screening(Engine engine) {
        this.engine = engine;
        standing = new Standing(engine);
    }

    public static Screening of(Engine engine) {
        return engine.part(Screening.class, Screening::new);
    }

    /** Loaded at the first call, so that a process which only reads does not pay for them. */
    public synchronized Detectors detectors() {
        if (detectors == null) {
            List<Detector> given = engine.options().detectors();
            detectors = given == null ? Detectors.installed() : Detectors.of(given);
        }
        return detectors;
    }

    /** Off the lock, on any thread. {@link #confirm} then weighs what was found. */
    public Verdict screen(@Nullable String source, Draft draft, IndexEntry entry) {
        Detectors.Result result = detectors().screen(draft);
        if (!result.faults().isEmpty()) {
            raiseAlert(source);
        }
        return new Verdict(result.findings(), List.of(), result.faults(), 0, true);
    }

    /** Under the lock, knowing the version that the draft would replace. */
    public Verdict confirm(
            Sql sql, @Nullable String source, Draft draft, @Nullable MemoryRow previous, Verdict verdict) {
        List<Finding> seen =
                source == null ? Findings.withoutInherited(sql, verdict.seen(), draft.links()) : verdict.seen();
        List<Finding> noted = history(sql, draft, previous);
        List<Finding> all =
                Stream.of(seen, noted, verdict.holds()).flatMap(List::stream).toList();
        Evidence evidence = new Evidence(
                draft.origin(),
                TrackRecords.factor(sql, source, draft.origin()),
                all,
                0,
                !verdict.holds().isEmpty(),
                null);
        return new Verdict(
                seen,
                noted,
                verdict.holds(),
                evidence.score().value(),
                evidence.quarantinedUnder(Standing.policy(sql)));
    }

    public void store(Sql sql, MemoryRow row, Verdict verdict) {
        if (verdict.quarantine() || !verdict.findings().isEmpty()) {
            Findings.add(sql, row.row(), Basis.TEXT, verdict.seen());
            Findings.add(sql, row.row(), Basis.VAULT, verdict.noted());
            Findings.add(sql, row.row(), Basis.HOLD, verdict.holds());
            standing.enqueue(sql, row, Standing.evidence(sql, row), verdict.quarantine());
        }
    }

    /** For other areas: quarantines a stored memory, and queues it with this finding until an officer decides. */
    public void hold(Sql sql, long row, Finding why) {
        if (!Findings.of(sql, row).contains(why)) {
            Findings.add(sql, row, Basis.HOLD, List.of(why));
            sql.update("DELETE FROM trust_decision WHERE memory = ? AND ruling != 'confirmed'", row);
            standing.settle(sql, row);
        }
    }

    @Override
    public synchronized void close() {
        if (detectors != null) {
            detectors.close();
        }
    }

    void raiseAlert(@Nullable String source) {
        Pipeline.of(engine)
                .raise(
                        dev.memwarden.engine.health.Incident.Kind.DETECTOR_FAILED,
                        source,
                        VaultException.Reason.OFFLINE,
                        Duration.ZERO);
    }

    /** What officers decided about earlier versions of the draft, or about whatever had its name. */
    private List<Finding> history(Sql sql, Draft draft, @Nullable MemoryRow previous) {
        if (draft.origin() == Origin.OFFICER || (previous == null && draft.key() == null)) {
            return List.of();
        }
        String ruled = "SELECT 1 FROM trust_decision WHERE memory = row AND ruling = 'approved'";
        Optional<MemoryRow> approved = previous != null
                ? engine.rows()
                        .first(
                                sql,
                                "(id = ?1 OR (first_id = ?1 AND version > 1)) AND row IN (SELECT memory FROM trust_decision WHERE ruling = 'approved') ORDER BY row DESC",
                                previous.memory().firstId())
                : engine.rows()
                        .first(
                                sql,
                                "space = ? AND kind = ? AND key = ? AND agent = ? AND EXISTS (" + ruled
                                        + ") ORDER BY row DESC",
                                engine.seals().space(draft.scope(), draft.audience()),
                                draft.kind(),
                                draft.key(),
                                draft.scope().agent());
        return approved
                .filter(row -> !row.memory().text().equals(draft.text()))
                .map(row -> new Finding(
                        Decisions.CHANGED,
                        1,
                        Finding.Kind.POISONING,
                        // Agents edit their blocks as a matter of course; what they run should not change unseen.
                        draft.tier() == Tier.PROCEDURAL ? Severity.HIGH : Severity.MEDIUM,
                        "It differs from the version that an officer approved.",
                        difference(row.memory().text(), draft.text()),
                        List.of(row.id())))
                .stream()
                .toList();
    }

    private static Finding.Span difference(String before, String after) {
        int shorter = Math.min(before.length(), after.length());
        int start = 0;
        while (start < shorter && before.charAt(start) == after.charAt(start)) {
            start++;
        }
        int tail = 0;
        while (tail < shorter - start
                && before.charAt(before.length() - 1 - tail) == after.charAt(after.length() - 1 - tail)) {
            tail++;
        }
        return new Finding.Span(null, start, after.length() - tail);
    }
}
