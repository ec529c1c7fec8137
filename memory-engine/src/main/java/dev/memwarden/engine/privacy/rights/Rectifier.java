package dev.memwarden.engine.privacy.rights;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.LedgerEntries;
import dev.memwarden.engine.privacy.erasure.Remnants;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import dev.memwarden.engine.write.WriteHook;
import dev.memwarden.engine.write.WritePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Stores corrected memories in place of the wrong ones, and notes in the ledger that those are gone. */
public final class Rectifier {
    private final MemoryRows rows;
    private final Lineage lineage;
    private final StateChanges states;
    private final AuditChain audit;
    private final Ledger ledger;
    private final LedgerEntries entries;
    private final Remnants remnants;

    public Rectifier(
            MemoryRows rows,
            Lineage lineage,
            StateChanges states,
            AuditChain audit,
            Ledger ledger,
            LedgerEntries entries,
            Remnants remnants) {
        this.rows = rows;
        this.lineage = lineage;
        this.states = states;
        this.audit = audit;
        this.ledger = ledger;
        this.entries = entries;
        this.remnants = remnants;
    }

    Batch prepare(Sql sql, Map<String, String> texts, UnaryOperator<String> inMetadata, String note) {
        return new Batch(sql, texts, inMetadata, note);
    }

    /** The new versions, and what goes in the transaction that stores them. */
    final class Batch implements WriteHook {
        private final String note;
        final List<WritePath.Sourced> writes = new ArrayList<>();
        private final Map<String, MemoryRow> named = new LinkedHashMap<>();
        private final Set<Long> wrong = new TreeSet<>();
        private final List<LedgerEntry.Remnant> kept = new ArrayList<>();
        private final Map<Long, Long> successors = new HashMap<>();
        final Map<String, String> newMetadata = new HashMap<>();
        int removed;

        private Batch(Sql sql, Map<String, String> texts, UnaryOperator<String> inMetadata, String note) {
            this.note = note;
            texts.keySet().forEach(id -> named.put(id, rows.require(sql, id)));
            for (MemoryRow row : named.values()) {
                rows.versions(sql, row.memory().firstId()).stream()
                        .filter(version -> version.row() <= row.row())
                        .forEach(version -> {
                            StateChanges.requireNotHeld(version);
                            wrong.add(version.row());
                        });
            }
            Set<String> going = rows.byRows(sql, lineage.withDependents(sql, wrong)).stream()
                    .map(MemoryRow::id)
                    .collect(Collectors.toSet());
            named.forEach((id, row) -> {
                Memory old = row.memory();
                if (old.state().lifecycle() != Status.SUPERSEDED || !rows.hasLiveSuccessor(sql, old)) {
                    Draft draft = Draft.revising(old, Objects.requireNonNull(texts.get(id)))
                            .withMetadata(metadata(old, inMetadata))
                            .withLifecycle(old.state().lifecycle())
                            .withLinks(lineage.links(sql, row.row()).stream()
                                    .filter(link -> !going.contains(link.memoryId()))
                                    .toList());
                    if (!draft.metadata().equals(old.metadata())) {
                        newMetadata.put(id, " " + new TreeMap<>(draft.metadata()));
                    }
                    writes.add(new WritePath.Sourced(old.source(), draft));
                    remnants.of(old, List.of(), draft).ifPresent(kept::add);
                }
            });
        }

        @Override
        public void stored(Sql sql, Draft draft, MemoryRow row) {
            successors.put(Objects.requireNonNull(named.get(draft.replaces())).row(), row.row());
            audit.note(sql, audit.append(sql, "privacy.rectify", row, Map.of()), note);
        }

        void discard(Sql sql, List<WriteResult> results) {
            results.forEach(Rectifier::requireStored);
            // A correction of what was derived hangs from the correction of its source.
            successors.forEach((old, now) -> lineage.parents(sql, old).stream()
                    .filter(parent -> successors.containsKey(parent.row()))
                    .forEach(parent -> states.link(
                            sql, now, Objects.requireNonNull(successors.get(parent.row())), parent.relation())));
            rows.byRows(sql, wrong).forEach(StateChanges::requireNotHeld);
            List<MemoryRow> going = rows.byRows(sql, lineage.withDependents(sql, wrong)).stream()
                    .filter(row -> !row.state().held() && !successors.containsValue(row.row()))
                    .toList();
            removed = states.remove(sql, going.stream().map(MemoryRow::row).toList());
            long entry = audit.append(sql, "privacy.rectify_remove", "", Map.of("memories", removed));
            audit.note(sql, entry, note);
            OwedPurge.oweAtOnce(sql);
            Set<String> right =
                    writes.stream().map(write -> write.draft().text()).collect(Collectors.toSet());
            // Last, since the file is not rolled back with the transaction.
            ledger.append(
                    sql,
                    entries.entry(sql, "", Subject.NOBODY, going, List.of(), right, Set.of())
                            .keeping(kept));
        }
    }

    private static void requireStored(WriteResult result) {
        if (!(result instanceof WriteResult.Stored || result instanceof WriteResult.Quarantined)) {
            String why = result instanceof WriteResult.Rejected rejected
                    ? rejected.reason()
                    : result instanceof WriteResult.Suppressed suppressed
                            ? suppressed.reason()
                            : "Its text is unchanged.";
            throw VaultException.badInput("Nothing was corrected, since one correction was refused. " + why);
        }
    }

    /** Working memory keeps its limits and sharing in its metadata, which a corrected number must not change. */
    static Map<String, String> metadata(Memory memory, UnaryOperator<String> correction) {
        Map<String, String> metadata = new HashMap<>(memory.metadata());
        if (memory.tier() != Tier.WORKING) {
            metadata.replaceAll((field, value) -> correction.apply(value));
        }
        return metadata;
    }
}
