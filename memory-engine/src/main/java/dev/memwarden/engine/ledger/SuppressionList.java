package dev.memwarden.engine.ledger;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.time.Clock;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Recognises erased records and people at the write gate. With no erasure in force, a write costs one tiny query. */
public final class SuppressionList {
    private static final String IN_FORCE = "lifted_at IS NULL AND until > ?";
    private static final Map<Subject.Term, String> REFUSED = new EnumMap<>(Map.of(
            Subject.Term.USER_ID,
            "user id",
            Subject.Term.EMAIL,
            "e-mail address",
            Subject.Term.PHONE,
            "phone number",
            Subject.Term.OTHER,
            "number or handle"));

    /** The hashes of identifiers, each with the tenants in which it holds, for one set of erasures in force. */
    private record Loaded(String erasures, Set<String> terms, Map<String, Set<String>> tenantsOfHash) {}

    private volatile Loaded loaded = new Loaded("", Set.of(), Map.of());

    private final IdentifierHashes hashes;
    private final Clock clock;

    public SuppressionList(IdentifierHashes hashes, Clock clock) {
        this.hashes = hashes;
        this.clock = clock;
    }

    /** The kinds of identifier for which a write is refused. A name alone may be a namesake's. */
    public static Set<Subject.Term> refusingTerms() {
        return REFUSED.keySet();
    }

    /** What the writer is told, if the draft must not be stored. */
    public Optional<String> refusal(Sql sql, Draft draft, byte[] fingerprint) {
        Loaded current = current(sql);
        if (current.erasures.isEmpty()) {
            return Optional.empty();
        }
        if (sql.exists(
                "SELECT 1 FROM suppressed JOIN suppression USING (erasure) WHERE term = ? AND hash = ? AND " + IN_FORCE,
                LedgerEntry.RECORD,
                HexFormat.of().formatHex(fingerprint),
                clock.millis())) {
            return Optional.of("This record was erased or corrected at a person's request.");
        }
        return REFUSED.entrySet().stream()
                .filter(term -> holds(current, draft, term.getKey()))
                .map(term -> "It holds the " + term.getValue() + " of a person who was erased.")
                .findFirst();
    }

    /** Puts an entry in force, or lifts what it lifts. A second call changes nothing. */
    public static void apply(Sql sql, LedgerEntry entry) {
        if (!entry.lifts().isEmpty()) {
            sql.update("UPDATE suppression SET lifted_at = ? WHERE erasure = ?", entry.at(), entry.lifts());
            return;
        }
        sql.update(
                "INSERT OR IGNORE INTO suppression (erasure, request, tenant, since, until) VALUES (?, ?, ?, ?, ?)",
                entry.id(),
                entry.request(),
                entry.tenant(),
                entry.at(),
                entry.until());
        entry.hashes()
                .forEach((term, hashes) -> sql.update(
                        "INSERT OR IGNORE INTO suppressed (term, hash, erasure) SELECT ?, value, ? FROM json_each(?)",
                        term,
                        entry.id(),
                        hashes));
    }

    private boolean holds(Loaded current, Draft draft, Subject.Term term) {
        if (!current.terms.contains(Texts.word(term))) {
            return false;
        }

        return IdentifierHashes.formsIn(draft.text(), Fields.of(draft), draft.scope(), term).stream()
                .map(form -> current.tenantsOfHash.get(hashes.ofForm(term, form)))
                .anyMatch(tenants -> tenants != null
                        && (tenants.contains("")
                                || tenants.contains(
                                        hashes.ofTenant(draft.scope().tenant()))));
    }

    private Loaded current(Sql sql) {
        long now = clock.millis();
        String erasures = sql.first(
                        "SELECT coalesce(group_concat(erasure), '') FROM suppression WHERE " + IN_FORCE,
                        row -> row.getString(1),
                        now)
                .orElse("");
        Loaded known = loaded;
        if (known.erasures.equals(erasures)) {
            return known;
        }
        Loaded fresh = new Loaded(erasures, new HashSet<>(), new HashMap<>());
        sql.each(
                "SELECT term, hash, tenant FROM suppressed JOIN suppression USING (erasure) WHERE term IN " + Sql.LIST
                        + " AND " + IN_FORCE,
                row -> {
                    fresh.terms.add(row.getString(1));
                    fresh.tenantsOfHash
                            .computeIfAbsent(row.getString(2), any -> new HashSet<>())
                            .add(row.getString(3));
                },
                List.copyOf(REFUSED.keySet()),
                now);
        loaded = fresh;
        return fresh;
    }
}
