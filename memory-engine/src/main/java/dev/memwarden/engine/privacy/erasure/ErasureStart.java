package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.ledger.Comebacks;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.ledger.SuppressionList;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.PrivacySettings;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The first step of an erasure, after which nobody is served its memories and nothing can bring them back. */
public final class ErasureStart {
    private ErasureStart() {}

    /**
     * The ledger's entry for these memories and this subject, who may be {@link Subject#NOBODY}.
     *
     * @param keptTexts what is stored in their place, which an earlier version may equal and so must not suppress
     * @param namesakes the accounts of other people with the subject's name
     */
    public static LedgerEntry entry(
            Engine engine,
            String request,
            Subject subject,
            Collection<MemoryRow> rows,
            List<String> left,
            Set<String> keptTexts,
            Set<Scope> namesakes) {
        IdentifierHashes identifiers = engine.privacy().identifierHashes();
        Map<String, List<String>> hashes = identifiers.byTerm(subject);
        hashes.put(
                LedgerEntry.RECORD,
                rows.stream()
                        .filter(row -> !keptTexts.contains(row.memory().text()))
                        .map(row -> HexFormat.of().formatHex(row.fingerprint()))
                        .toList());
        if (!request.isEmpty()) {
            hashes.putAll(engine.db()
                    .read(sql -> new Comebacks(identifiers, engine.clock())
                            .hashesOf(sql, subject, rows, keptTexts, namesakes)));
        }
        Instant now = Instant.ofEpochMilli(engine.clock().millis());
        Instant until = now.atZone(ZoneOffset.UTC)
                .plusMonths(PrivacySettings.of(engine).suppressionMonths())
                .toInstant();
        List<String> ids = rows.stream().map(MemoryRow::id).toList();
        return new LedgerEntry(
                Ids.random(),
                "",
                request,
                identifiers.ofTenant(subject.tenant()),
                now,
                until,
                ids,
                left,
                hashes,
                List.of(),
                List.of());
    }

    /** A report that is already there, from before a restore, stays as it is. */
    static void hide(Engine engine, Sql sql, Pending pending, String report) {
        hide(engine, sql, pending.entry().memories());
        SuppressionList.apply(sql, pending.entry());
        sql.update("""
                INSERT INTO erasure (id, started_at, report, blocked, pending) VALUES (?, ?, ?, 0, ?)
                ON CONFLICT (id) DO UPDATE SET blocked = 0, pending = coalesce(pending, excluded.pending)""", pending.id(), pending.entry().at(), report, pending.seal(engine));
    }

    /** A hold that came back with a restored database was released before the erasure, or it could not have run. */
    static void hide(Engine engine, Sql sql, Collection<String> memoryIds) {
        for (long row : sql.numbers("SELECT row FROM memory WHERE NOT erasing AND id IN " + Sql.LIST, memoryIds)) {
            engine.states().change(sql, row, state -> state.withHeld(false));
            engine.states().markErasing(sql, row);
        }
    }
}
