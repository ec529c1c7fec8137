package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.knowledge.Summariser;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import dev.memwarden.engine.text.OwnWords;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.write.WriteHook;
import dev.memwarden.engine.write.WritePath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What session summaries, insights and the buffer's summary have in common: how they are written and retired. */
public final class Digests {
    private static final Set<String> KINDS = Set.of(Kinds.SUMMARY, Kinds.INSIGHT);

    private final Database db;
    private final MemoryRows rows;
    private final Lineage lineage;
    private final StateChanges states;
    private final AuditChain audit;
    private final WritePath writes;
    private final Summariser summariser;

    public Digests(
            Database db,
            MemoryRows rows,
            Lineage lineage,
            StateChanges states,
            AuditChain audit,
            WritePath writes,
            Summariser summariser) {
        this.db = db;
        this.rows = rows;
        this.lineage = lineage;
        this.states = states;
        this.audit = audit;
        this.writes = writes;
        this.summariser = summariser;
    }

    /** Whether a summary may draw on it. */
    static boolean stands(MemoryRow row) {
        Status status = row.memory().status();
        return !row.erasing() && (status == Status.ACTIVE || status == Status.ARCHIVED);
    }

    /** The turns with their speakers. What a user pasted or forwarded is not attributed to them. */
    static List<Summariser.Passage> passages(List<MemoryRow> turns) {
        List<Summariser.Passage> passages = new ArrayList<>();
        Map<String, OwnWords.Conversation> bySpeaker = new HashMap<>();
        for (MemoryRow turn : turns) {
            Memory memory = turn.memory();
            String speaker = memory.speaker() != null ? memory.speaker() : memory.role();
            String text = memory.text();
            if (Origin.ofRole(memory.role()) == Origin.USER) {
                text = bySpeaker
                        .computeIfAbsent(String.valueOf(speaker), any -> new OwnWords.Conversation(memory.speaker()))
                        .next(text);
                boolean typed = memory.origin().compareTo(Origin.USER) <= 0;
                speaker = typed || memory.speaker() != null ? speaker : "Someone else";
            }
            passages.add(new Summariser.Passage(speaker, text));
        }
        return passages;
    }

    String summarise(Summariser.Purpose purpose, List<Summariser.Passage> passages, int maxLength) {

        return Texts.head(summariser.summarise(purpose, passages, maxLength).strip(), maxLength);
    }

    /** A draft that names every source, and takes the least trusted origin among them and the date of the last. */
    static Draft draft(Tier tier, String kind, String text, List<MemoryRow> sources) {
        List<Memory> memories = sources.stream().map(MemoryRow::memory).toList();
        Memory last = Collections.max(memories, Comparator.comparing(Memory::time));
        return Draft.of(tier, kind, text)
                .withScope(last.scope())
                .withAudience(last.audience())
                .withCreatedAt(last.createdAt())
                .withOrigin(
                        Collections.max(memories.stream().map(Memory::origin).toList()))
                .withLinks(memories.stream()
                        .map(memory -> Link.derivedFrom(memory.id()))
                        .toList());
    }

    /** Whether there is no point in writing it again. That includes one that an officer has withheld by itself. */
    boolean isCurrent(@Nullable MemoryRow digest, List<MemoryRow> sources) {
        if (digest == null || digest.state().lifecycle() == Status.SUPERSEDED) {
            return false;
        }
        Set<Long> parents = db.read(sql -> lineage.parents(sql, digest.row())).stream()
                .map(Lineage.Edge::row)
                .collect(Collectors.toSet());
        return parents.equals(sources.stream().map(MemoryRow::row).collect(Collectors.toSet()));
    }

    /** Writes the next version. Empty if nothing new was stored. */
    Optional<Memory> write(Draft draft, @Nullable MemoryRow previous, WriteHook hook) {
        WriteResult result = writes.write(null, draft.replacing(previous == null ? null : previous.id()), hook);
        return result instanceof WriteResult.Duplicate ? Optional.empty() : result.written();
    }

    void retire(Sql sql, MemoryRow digest) {
        Status lifecycle = digest.state().lifecycle();
        if (lifecycle == Status.ACTIVE || lifecycle == Status.ARCHIVED) {
            MemoryRow after = states.change(sql, digest.row(), state -> state.withLifecycle(Status.SUPERSEDED));
            audit.append(sql, "summary.retire", after, Map.of());
        }
    }

    /** Takes out of service at once whatever quotes a turn that has been corrected. */
    void retireDerivedFrom(Sql sql, long turn) {
        for (MemoryRow row : rows.byRows(sql, lineage.withDependents(sql, List.of(turn)))) {
            if (row.memory().source() == null && KINDS.contains(row.memory().kind())) {
                retire(sql, row);
            }
        }
    }
}
