package dev.memwarden.engine.sources;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.ledger.SuppressionList;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.write.RecordKeys;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Finds the erasures that a suppressed record falls under, whose certificates must list it as still in its source. */
public final class CoveringErasures {

    private final Database db;
    private final MemoryRows rows;
    private final KeyedHash hash;
    private final IdentifierHashes identifiers;
    private final Clock clock;

    public CoveringErasures(Database db, MemoryRows rows, KeyedHash hash, IdentifierHashes identifiers, Clock clock) {
        this.db = db;
        this.rows = rows;
        this.hash = hash;
        this.identifiers = identifiers;
        this.clock = clock;
    }

    /** None for a record that was only corrected, or that the vault kept, as under a legal hold. */
    List<String> of(String source, Draft draft) {
        byte[] fingerprint = RecordKeys.of(hash, source, draft).fingerprint();
        return db.read(sql -> {
            if (rows.byFingerprint(sql, draft, fingerprint)
                    .filter(row -> !row.erasing())
                    .isPresent()) {
                return List.of();
            }
            return draft.scope().user().contains(Target.ERASED)
                    ? erasedUnder(sql, source)
                    : matching(sql, draft, fingerprint);
        });
    }

    /** The import's own user option was erased, so there is no identifier left to look up. */
    private static List<String> erasedUnder(Sql sql, String source) {
        return sql.list(
                "SELECT DISTINCT erased_under FROM source_part p JOIN source_import i ON i.id = p.import WHERE source = ? AND erased_under != ''",
                row -> row.getString(1),
                source);
    }

    private List<String> matching(Sql sql, Draft draft, byte[] fingerprint) {
        List<String> hashes = new ArrayList<>(List.of(HexFormat.of().formatHex(fingerprint)));
        for (Subject.Term term : SuppressionList.refusingTerms()) {
            IdentifierHashes.formsIn(draft.text(), Fields.of(draft), draft.scope(), term)
                    .forEach(form -> hashes.add(identifiers.ofForm(term, form)));
        }
        return sql.list(
                """
                SELECT DISTINCT erasure FROM suppressed JOIN suppression USING (erasure)
                WHERE term != 'name' AND hash IN (SELECT value FROM json_each(?))
                  AND (term = 'record' OR tenant IN ('', ?)) AND lifted_at IS NULL AND until > ?
                  AND EXISTS (SELECT 1 FROM erasure e WHERE e.id = suppression.erasure)""",
                row -> row.getString(1),
                hashes,
                identifiers.ofTenant(draft.scope().tenant()),
                clock.millis());
    }
}
