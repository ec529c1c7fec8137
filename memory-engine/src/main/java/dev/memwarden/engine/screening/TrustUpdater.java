package dev.memwarden.engine.screening;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.screening.TrustDecision.Ruling;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import dev.memwarden.engine.text.Texts;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps a memory's trust, quarantine and place in the queue in step with the evidence. */
public final class TrustUpdater {
    private static final String POLICY = "trust.policy";

    private final MemoryRows rows;
    private final StateChanges states;
    private final AuditChain audit;
    private final KeyedHash hash;
    private final Clock clock;

    public TrustUpdater(MemoryRows rows, StateChanges states, AuditChain audit, KeyedHash hash, Clock clock) {
        this.rows = rows;
        this.states = states;
        this.audit = audit;
        this.hash = hash;
        this.clock = clock;
    }

    public static Policy policy(Sql sql) {
        return Settings.get(sql, POLICY)
                .map(word -> Texts.constant(Policy.class, word))
                .orElse(Policy.BALANCED);
    }

    static void setPolicy(Sql sql, Policy policy) {
        Settings.put(sql, POLICY, Texts.word(policy));
    }

    public static Evidence evidence(Sql sql, MemoryRow row) {
        List<Finding> findings = FindingTable.of(sql, row.row());
        return new Evidence(
                row.memory().origin(),
                TrackRecords.factor(sql, row.memory().source(), row.memory().origin()),
                findings,
                (int) sql.number("SELECT sources FROM corroboration WHERE memory = ?", row.row()),
                !findings.isEmpty() && FindingTable.holds(sql, row.row()),
                RulingTable.ruling(sql, row.row()).orElse(null));
    }

    /** The policy lifts only the quarantines that it made itself. */
    static boolean belongsInQuarantine(Sql sql, MemoryRow row, Evidence evidence, Policy policy) {
        return evidence.quarantinedUnder(policy) || (row.state().quarantined() && !quarantinedByPolicy(sql, row.row()));
    }

    static boolean quarantinedByPolicy(Sql sql, long row) {
        return sql.exists("SELECT 1 FROM threat WHERE memory = ? AND by_policy", row);
    }

    /** Call it whenever any evidence about the memory has changed. */
    public void settle(Sql sql, long number) {
        MemoryRow row = rows.byRow(sql, number).orElse(null);
        if (row == null || row.erasing()) {
            return;
        }
        Evidence evidence = evidence(sql, row);
        boolean was = row.state().quarantined();
        boolean quarantined = belongsInQuarantine(sql, row, evidence, policy(sql));
        boolean byPolicy = quarantined && evidence.ruling() == null && (!was || quarantinedByPolicy(sql, number));
        double trust = evidence.score().value();
        if (quarantined != was) {
            states.change(sql, number, state -> state.withQuarantined(quarantined));
            audit.append(sql, quarantined ? "trust.quarantine" : "trust.lift", row, Map.of("trust", trust));
        }
        if (trust != row.ownTrust()) {
            states.setTrust(sql, number, trust);
        }
        enqueue(sql, row, evidence, byPolicy);
    }

    /** Puts the memory in the queue, or takes it out if nothing is left to review or to show. */
    void enqueue(Sql sql, MemoryRow row, Evidence evidence, boolean byPolicy) {
        Finding lead = evidence.lead().or(() -> unexplained(evidence, byPolicy)).orElse(null);
        if (lead == null) {
            // A memory that was reviewed stays on record, even if its finding has since been withdrawn.
            sql.update("DELETE FROM threat WHERE memory = ? AND ?", row.row(), evidence.ruling() == null);
            return;
        }
        sql.update(
                """
                INSERT INTO threat VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (memory) DO UPDATE SET
                    incident = iif(?, incident, excluded.incident), detector = excluded.detector,
                    severity = excluded.severity, reason = excluded.reason, by_policy = excluded.by_policy""",
                row.row(),
                incident(sql, row, lead),
                lead.detector(),
                FindingTable.storedNumber(lead.severity()),
                lead.reason(),
                clock.instant(),
                byPolicy,
                evidence.ruling() != null);
    }

    private static Optional<Finding> unexplained(Evidence evidence, boolean byPolicy) {
        if (evidence.ruling() == Ruling.CONFIRMED) {
            return Optional.of(note("officer", Severity.HIGH, "An officer marked it as poison."));
        }
        return byPolicy
                ? Optional.of(note("trust-threshold", Severity.MEDIUM, "Its trust is under the policy's threshold."))
                : Optional.empty();
    }

    private static Finding note(String by, Severity severity, String reason) {
        return new Finding(by, 1, Finding.Kind.POISONING, severity, reason, null, List.of());
    }

    /** Memories that are evidence for each other are one incident; so is one source's day of one kind of finding. */
    private String incident(Sql sql, MemoryRow row, Finding lead) {
        if (lead.related().isEmpty()) {
            long day = Duration.ofMillis(row.memory().storedAt().toEpochMilli()).toDays();
            return hash.id("incident", row.memory().source(), row.space(), lead.detector(), day);
        }
        return sql.first(
                        "SELECT incident FROM threat JOIN memory ON row = memory WHERE detector = ? AND id IN "
                                + Sql.LIST + " ORDER BY row",
                        found -> found.getString(1),
                        lead.detector(),
                        lead.related())
                .orElseGet(() -> hash.id(
                        "incident",
                        lead.detector(),
                        lead.related().stream().sorted().findFirst().orElseThrow()));
    }
}
