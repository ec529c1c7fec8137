package dev.memwarden.engine.privacy.rights;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.approval.Act;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.ErasureStart;
import dev.memwarden.engine.privacy.erasure.Remnants;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import dev.memwarden.engine.write.WriteHook;
import dev.memwarden.engine.write.WritePath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Corrects memories so that the wrong value is gone: unlike an ordinary correction, it keeps no earlier version, drops
 * what was derived from one, derives again, and refuses the old record if its file is imported again.
 */
public final class Rectification {
    /** What a rectification did. There is a problem if the files could not be purged. */
    public record Result(int corrected, int removed, List<String> problems) {}

    private static final String LETTER = "[\\p{IsLatin}\\p{IsCyrillic}\\p{IsGreek}\\d]";

    private final Engine engine;

    public Rectification(Engine engine) {
        this.engine = engine;
    }

    /** The corrected texts, by memory id, for the subject's certain matches that hold the wrong words in any case, in their text or metadata. */
    public Map<String, String> replacing(SearchResult preview, String wrong, String right) {
        UnaryOperator<String> correction = correction(wrong, right);
        Map<String, String> texts = new LinkedHashMap<>();
        Set<String> corrected = new HashSet<>();
        List<Memory> newestFirst = preview.certain().stream()
                .map(Match::memory)
                .sorted(Comparator.comparingInt(Memory::version).reversed())
                .toList();
        for (Memory memory : newestFirst) {
            String text = correction.apply(memory.text());
            boolean changes =
                    !text.equals(memory.text()) || !metadata(memory, correction).equals(memory.metadata());
            // History goes with the correction of a later version. Without one, it has to be named.
            boolean goesAnyway =
                    memory.state().lifecycle() == Status.SUPERSEDED && corrected.contains(memory.firstId());
            if (memory.source() != null && !goesAnyway && changes) {
                texts.put(memory.id(), text);
                corrected.add(memory.firstId());
            }
        }
        return texts;
    }

    /**
     * Takes the new texts by memory id, and makes all the corrections or none. A version that has been replaced already
     * is only removed.
     */
    public Result rectify(Map<String, String> texts, String reason, Progress progress) {
        return rectify(texts, UnaryOperator.identity(), reason, progress);
    }

    /** For the texts that {@link #replacing} gave: it replaces the same words in the metadata of those memories. */
    public Result rectify(Map<String, String> texts, String wrong, String right, String reason, Progress progress) {
        return rectify(texts, correction(wrong, right), reason, progress);
    }

    private Result rectify(
            Map<String, String> texts, UnaryOperator<String> inMetadata, String reason, Progress progress) {
        engine.requireOfficer();
        progress.report("Correcting memories", 0, -1);
        Corrections corrections =
                engine.db().read(sql -> new Corrections(sql, texts, inMetadata, AuditChain.requireReason(reason)));
        if (!texts.isEmpty()) {
            String detail = new TreeMap<>(texts)
                    .entrySet().stream()
                            .map(text -> text.getKey() + ": " + text.getValue()
                                    + corrections.newMetadata.getOrDefault(text.getKey(), ""))
                            .collect(Collectors.joining("\n"));
            engine.privacy()
                    .approvals(engine.caller())
                    .require(
                            Act.RECTIFY,
                            Texts.count(texts.size(), "memory is", "memories are") + " to read:\n" + detail,
                            detail);
            engine.paths().writes().writeTogether(corrections.writes, corrections, corrections::discard);
        }
        List<String> problems = corrections.removed == 0
                ? List.of()
                : engine.privacy().purge().run().stream().toList();
        if (corrections.removed > 0 && problems.isEmpty()) {
            engine.db().run(OwedPurge.FILE::done);
        }
        // That of an earlier run, which was cut short.
        engine.privacy().retention().purgeIfOwed();
        engine.knowledge().lifecycle(engine.caller()).consolidate(progress);
        return new Result(texts.size(), corrections.removed, problems);
    }

    /** The new versions, and what goes in the transaction that stores them. */
    private final class Corrections implements WriteHook {
        private final String note;
        private final List<WritePath.Sourced> writes = new ArrayList<>();
        private final Map<String, MemoryRow> named = new LinkedHashMap<>();
        private final Set<Long> wrong = new TreeSet<>();
        private final List<LedgerEntry.Remnant> remnants = new ArrayList<>();
        private final Map<Long, Long> successors = new HashMap<>();
        private final Map<String, String> newMetadata = new HashMap<>();
        private int removed;

        Corrections(Sql sql, Map<String, String> texts, UnaryOperator<String> inMetadata, String note) {
            this.note = note;
            texts.keySet().forEach(id -> named.put(id, engine.rows().require(sql, id)));
            for (MemoryRow row : named.values()) {
                engine.rows().versions(sql, row.memory().firstId()).stream()
                        .filter(version -> version.row() <= row.row())
                        .forEach(version -> {
                            StateChanges.requireNotHeld(version);
                            wrong.add(version.row());
                        });
            }
            Set<String> going = engine.rows().byRows(sql, engine.lineage().withDependents(sql, wrong)).stream()
                    .map(MemoryRow::id)
                    .collect(Collectors.toSet());
            named.forEach((id, row) -> {
                Memory old = row.memory();
                if (old.state().lifecycle() != Status.SUPERSEDED
                        || !engine.rows().hasLiveSuccessor(sql, old)) {
                    Draft draft = Draft.revising(old, Objects.requireNonNull(texts.get(id)))
                            .withMetadata(metadata(old, inMetadata))
                            .withLifecycle(old.state().lifecycle())
                            .withLinks(engine.lineage().links(sql, row.row()).stream()
                                    .filter(link -> !going.contains(link.memoryId()))
                                    .toList());
                    if (!draft.metadata().equals(old.metadata())) {
                        newMetadata.put(id, " " + new TreeMap<>(draft.metadata()));
                    }
                    writes.add(new WritePath.Sourced(old.source(), draft));
                    Remnants.of(engine, old, List.of(), draft).ifPresent(remnants::add);
                }
            });
        }

        @Override
        public void stored(Sql sql, Draft draft, MemoryRow row) {
            successors.put(Objects.requireNonNull(named.get(draft.replaces())).row(), row.row());
            engine.audit().note(sql, engine.audit().append(sql, "privacy.rectify", row, Map.of()), note);
        }

        void discard(Sql sql, List<WriteResult> results) {
            results.forEach(Rectification::requireStored);
            // A correction of what was derived hangs from the correction of its source.
            successors.forEach((old, now) -> engine.lineage().parents(sql, old).stream()
                    .filter(parent -> successors.containsKey(parent.row()))
                    .forEach(parent -> engine.states()
                            .link(sql, now, Objects.requireNonNull(successors.get(parent.row())), parent.relation())));
            engine.rows().byRows(sql, wrong).forEach(StateChanges::requireNotHeld);
            List<MemoryRow> going = engine.rows().byRows(sql, engine.lineage().withDependents(sql, wrong)).stream()
                    .filter(row -> !row.state().held() && !successors.containsValue(row.row()))
                    .toList();
            removed = engine.states()
                    .remove(sql, going.stream().map(MemoryRow::row).toList());
            long entry = engine.audit().append(sql, "privacy.rectify_remove", "", Map.of("memories", removed));
            engine.audit().note(sql, entry, note);
            OwedPurge.oweAtOnce(sql);
            Set<String> right =
                    writes.stream().map(write -> write.draft().text()).collect(Collectors.toSet());
            // Last, since the file is not rolled back with the transaction.
            engine.privacy()
                    .ledger()
                    .append(
                            sql,
                            ErasureStart.entry(engine, "", Subject.NOBODY, going, List.of(), right, Set.of())
                                    .keeping(remnants));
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

    private static UnaryOperator<String> correction(String wrong, String right) {
        if (wrong.isBlank()) {
            throw VaultException.badInput("Give the words that are wrong.");
        }
        // The right words go first, so that "Ann" to "Ann Marie" can be run twice.
        String alreadyRight = right.length() > wrong.length() ? "(?-i:" + Pattern.quote(right) + ")|" : "";
        Pattern words = Pattern.compile(
                "(?iu)(?<!" + LETTER + ")(?:" + alreadyRight + Pattern.quote(wrong) + ")(?!" + LETTER + ")");
        return text -> words.matcher(text).replaceAll(Matcher.quoteReplacement(right));
    }

    /** Working memory keeps its limits and sharing in its metadata, which a corrected number must not change. */
    private static Map<String, String> metadata(Memory memory, UnaryOperator<String> correction) {
        Map<String, String> metadata = new HashMap<>(memory.metadata());
        if (memory.tier() != Tier.WORKING) {
            metadata.replaceAll((field, value) -> correction.apply(value));
        }
        return metadata;
    }
}
