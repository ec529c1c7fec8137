package dev.memwarden.engine.privacy.rights;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.lifecycle.Lifecycle;
import dev.memwarden.engine.privacy.erasure.Hiding;
import dev.memwarden.engine.privacy.erasure.Purge;
import dev.memwarden.engine.privacy.erasure.Remnants;
import dev.memwarden.engine.privacy.ledger.Ledger;
import dev.memwarden.engine.privacy.ledger.LedgerEntry;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.search.Preview;
import dev.memwarden.engine.privacy.subject.Subject;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import dev.memwarden.engine.wiring.Engine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Corrects memories so that the wrong value is gone: unlike an ordinary correction, it keeps no earlier version, drops
 * what was derived from one, derives again, and refuses the old record if its file is imported again.
 */
public final class Rectification {
    /** What a rectification did. There is a problem if the files could not be purged. */
    public record Result(int corrected, int removed, List<String> problems) {}

    private final Engine engine;

    public Rectification(Engine engine) {
        this.engine = engine;
    }

    /** The corrected texts, by memory id, for the subject's certain matches that hold the wrong words in any case. */
    public Map<String, String> replacing(Preview preview, String wrong, String right) {
        if (wrong.isBlank()) {
            throw VaultException.badInput("Give the words that are wrong.");
        }
        Pattern words = Pattern.compile("(?iu)(?<![\\p{IsLatin}\\d])" + Pattern.quote(wrong) + "(?![\\p{IsLatin}\\d])");
        Map<String, String> texts = new LinkedHashMap<>();
        for (Match match : preview.certain()) {
            Memory memory = match.memory();
            String text = words.matcher(memory.text()).replaceAll(Matcher.quoteReplacement(right));
            if (memory.source() != null
                    && memory.state().lifecycle() != Status.SUPERSEDED
                    && !text.equals(memory.text())) {
                texts.put(memory.id(), text);
            }
        }
        return texts;
    }

    /** Takes the new texts by memory id. */
    public Result rectify(Map<String, String> texts, String reason, Progress progress) {
        engine.requireOfficer();
        String note = AuditChain.requireReason(reason);
        List<MemoryRow> rows = engine.db()
                .read(sql -> texts.keySet().stream()
                        .map(id -> engine.rows().require(sql, id))
                        .toList());
        rows.forEach(StateChanges::requireNotHeld);
        List<Long> wrong = new ArrayList<>();
        List<LedgerEntry.Remnant> remnants = new ArrayList<>();
        for (int done = 0; done < rows.size(); done++) {
            progress.report("Correcting memories", done, rows.size());
            MemoryRow row = rows.get(done);
            Draft draft = correction(row, Objects.requireNonNull(texts.get(row.id())));
            wrong.addAll(correct(row, draft, note));
            Remnants.of(engine, row.memory(), List.of(), draft).ifPresent(remnants::add);
        }
        int removed = wrong.isEmpty() ? 0 : engine.db().write(sql -> discard(sql, wrong, remnants));
        List<String> problems =
                removed == 0 ? List.of() : new Purge(engine).run().stream().toList();

        new Lifecycle(engine).consolidate(progress);
        return new Result(rows.size(), removed, problems);
    }

    private Draft correction(MemoryRow old, String text) {
        return Draft.revising(old.memory(), text)
                .withLifecycle(old.state().lifecycle())
                .withLinks(engine.db().read(sql -> engine.lineage().links(sql, old.row())));
    }

    /** Stores the next version, and returns the rows of those before it. */
    private List<Long> correct(MemoryRow old, Draft draft, String note) {
        Memory memory = old.memory();
        WriteResult result = engine.writes()
                .write(
                        memory.source(),
                        draft,
                        (sql, given, row) -> engine.audit()
                                .note(sql, engine.audit().append(sql, "privacy.rectify", row, Map.of()), note));
        if (!(result instanceof WriteResult.Stored || result instanceof WriteResult.Quarantined)) {
            throw VaultException.badInput("A correction was not stored: its text is unchanged, empty or suppressed.");
        }
        return engine.db().read(sql -> engine.rows().versions(sql, memory.firstId())).stream()
                .map(MemoryRow::row)
                .filter(row -> row <= old.row())
                .toList();
    }

    private int discard(Sql sql, List<Long> wrong, List<LedgerEntry.Remnant> remnants) {
        List<MemoryRow> going = engine.rows().byRows(sql, engine.lineage().withDependents(sql, wrong)).stream()
                .filter(row -> !row.state().held())
                .toList();
        Ledger.of(engine)
                .append(
                        sql,
                        Hiding.entry(engine, "", Subject.NOBODY, going, List.of(), Set.of())
                                .keeping(remnants));
        return engine.states().remove(sql, going.stream().map(MemoryRow::row).toList());
    }
}
