package dev.memwarden.engine.screening;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.screening.FindingTable.Basis;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Detectors;
import dev.memwarden.engine.write.Verdict;
import dev.memwarden.engine.write.WriteCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the detectors on each write, and decides its trust and whether it goes into quarantine. */
public final class Screening implements WriteCheck, AutoCloseable {
    /** Is told when a detector throws or stalls. */
    public interface Alert {
        /** The source is that of the write being screened; null in a scan, and for what the engine derives. */
        void detectorFailed(@Nullable String source);
    }

    private final @Nullable List<Detector> given;
    private final TrustUpdater updater;
    private final Revisions revisions;
    private final Alert alert;
    private @Nullable Detectors detectors;

    /** With no detectors given, it uses those on the class path. */
    public Screening(@Nullable List<Detector> given, TrustUpdater updater, Revisions revisions, Alert alert) {
        this.given = given;
        this.updater = updater;
        this.revisions = revisions;
        this.alert = alert;
    }

    /** Loaded at the first call, so that a process which only reads does not pay for them. */
    public synchronized Detectors detectors() {
        if (detectors == null) {
            detectors = given == null ? Detectors.installed() : Detectors.of(given);
        }
        return detectors;
    }

    /** Off the lock, on any thread. {@link #confirm} then weighs what was found. */
    @Override
    public Verdict screen(@Nullable String source, Draft draft, Verdict verdict) {
        return verdict(source, detectors().screen(draft), verdict);
    }

    @Override
    public Verdict screenQuickly(@Nullable String source, Draft draft, Verdict verdict) {
        return verdict(source, detectors().screenQuickly(draft), verdict);
    }

    @Override
    public Consumer<Sql> screenLater(MemoryRow row) {
        if (!detectors().anySlow()) {
            return sql -> {};
        }
        Detectors.Result result =
                detectors().screen(Draft.revising(row.memory(), row.memory().text()));
        if (!result.faults().isEmpty()) {
            alert.detectorFailed(row.memory().source());
        }
        return sql -> {
            update(sql, row, result);
            result.faults().forEach(fault -> hold(sql, row.row(), fault));
        };
    }

    /** Puts a new screening of a stored memory in the place of the last. */
    public void update(Sql sql, MemoryRow row, Detectors.Result result) {
        List<Finding> known = FindingTable.inText(sql, row.row());
        List<Finding> found = new ArrayList<>(
                row.memory().source() == null
                        ? FindingTable.withoutInherited(sql, result.findings(), row.row())
                        : result.findings());
        known.stream()
                .filter(old -> !found.contains(old) && stillStands(old, result))
                .forEach(found::add);
        if (!found.equals(known)) {
            FindingTable.replaceInText(sql, row.row(), found);
            updater.settle(sql, row.row());
        }
    }

    /** A detector takes nothing back if it failed, or is weaker than the one that found it, as without its model. */
    private boolean stillStands(Finding old, Detectors.Result result) {
        return result.faults().stream().anyMatch(fault -> fault.detector().equals(old.detector()))
                || detectors().list().stream()
                        .anyMatch(now -> now.name().equals(old.detector()) && now.version() < old.detectorVersion());
    }

    private Verdict verdict(@Nullable String source, Detectors.Result result, Verdict verdict) {
        if (!result.faults().isEmpty()) {
            alert.detectorFailed(source);
        }
        return new Verdict(result.findings(), List.of(), result.faults(), 0, true).heldFor(verdict.holds());
    }

    /** Under the lock, knowing the version that the draft would replace. */
    @Override
    public Verdict confirm(
            Sql sql, @Nullable String source, Draft draft, @Nullable MemoryRow previous, Verdict verdict) {
        List<Finding> seen =
                source == null ? FindingTable.withoutInherited(sql, verdict.seen(), draft.links()) : verdict.seen();
        Policy policy = TrustUpdater.policy(sql);
        List<Finding> noted = new ArrayList<>();
        List<Finding> holds = new ArrayList<>(verdict.holds());
        revisions.changeSinceApproval(sql, draft, previous).ifPresent(noted::add);
        Revisions.lessTrustedReplacement(draft, previous).ifPresent(policy == Policy.OBSERVE ? noted::add : holds::add);
        List<Finding> all = Stream.of(seen, noted, holds).flatMap(List::stream).toList();
        Evidence evidence = new Evidence(
                draft.origin(), TrackRecords.factor(sql, source, draft.origin()), all, 0, !holds.isEmpty(), null);
        return new Verdict(seen, noted, holds, evidence.score().value(), evidence.quarantinedUnder(policy));
    }

    @Override
    public void store(Sql sql, MemoryRow row, Verdict verdict) {
        if (verdict.quarantine() || !verdict.findings().isEmpty()) {
            FindingTable.add(sql, row.row(), Basis.TEXT, verdict.seen());
            FindingTable.add(sql, row.row(), Basis.VAULT, verdict.noted());
            FindingTable.add(sql, row.row(), Basis.HOLD, verdict.holds());
            updater.enqueue(sql, row, TrustUpdater.evidence(sql, row), verdict.quarantine());
        }
    }

    /** For other areas: quarantines a stored memory, and queues it with this finding until an officer decides. */
    public void hold(Sql sql, long row, Finding why) {
        if (!FindingTable.of(sql, row).contains(why)) {
            FindingTable.add(sql, row, Basis.HOLD, List.of(why));
            sql.update("DELETE FROM trust_decision WHERE memory = ? AND ruling != 'confirmed'", row);
            updater.settle(sql, row);
        }
    }

    @Override
    public synchronized void close() {
        if (detectors != null) {
            detectors.close();
        }
    }

    public Alert alert() {
        return alert;
    }
}
