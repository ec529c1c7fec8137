package dev.memwarden.engine.sources;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.ingest.RecordKeys;
import dev.memwarden.engine.privacy.ledger.IdentifierHashes;
import dev.memwarden.engine.privacy.search.Fields;
import dev.memwarden.engine.privacy.subject.Subject;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Finds the erasures that a suppressed record falls under, so that it is owed on the right certificate. */
final class CoveringErasures {
    private static final List<Subject.Term> SUPPRESSING =
            List.of(Subject.Term.USER_ID, Subject.Term.EMAIL, Subject.Term.PHONE);

    private CoveringErasures() {}

    /** None for a record that was only corrected, or that the vault kept, as under a legal hold. */
    static List<String> of(Engine engine, String source, Draft draft) {
        byte[] fingerprint = RecordKeys.of(engine.seals().hash(), source, draft).fingerprint();
        return engine.db().read(sql -> {
            if (engine.rows()
                    .byFingerprint(sql, draft, fingerprint)
                    .filter(row -> !row.erasing())
                    .isPresent()) {
                return List.of();
            }
            return draft.scope().user().contains(Target.ERASED)
                    ? latestOf(sql, source)
                    : matching(engine, sql, draft, fingerprint);
        });
    }

    /** The import's own user option was erased, so there is no identifier left to look up. */
    private static List<String> latestOf(Sql sql, String source) {
        return sql.list(
                "SELECT case_id FROM source_duty WHERE source = ? AND cause = 'erasure' ORDER BY owed_at DESC LIMIT 1",
                row -> row.getString(1),
                source);
    }

    private static List<String> matching(Engine engine, Sql sql, Draft draft, byte[] fingerprint) {
        IdentifierHashes identifiers = IdentifierHashes.of(engine);
        List<String> hashes = new ArrayList<>(List.of(HexFormat.of().formatHex(fingerprint)));
        for (Subject.Term term : SUPPRESSING) {
            IdentifierHashes.formsIn(draft.text(), Fields.of(draft), draft.scope(), term)
                    .forEach(form -> hashes.add(identifiers.ofForm(term, form)));
        }
        return sql.list(
                """
                SELECT DISTINCT erasure FROM suppressed JOIN suppression USING (erasure)
                WHERE term IN ('record', 'user_id', 'email', 'phone') AND hash IN (SELECT value FROM json_each(?))
                  AND (term = 'record' OR tenant IN ('', ?)) AND lifted_at IS NULL AND until > ?
                  AND EXISTS (SELECT 1 FROM erasure e WHERE e.id = suppression.erasure)""",
                row -> row.getString(1),
                hashes,
                identifiers.ofTenant(draft.scope().tenant()),
                engine.clock().millis());
    }
}
