package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.Forms;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.requests.RequestTable;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.text.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Works out whom the ledger's entries are about, from a restored database that still holds those people: a form in
 * some memory whose keyed hash the entry lists is one of the subject's identifiers.
 */
public final class LedgerSubjects {
    private final Database db;
    private final MemoryRows rows;
    private final RequestTable requests;
    private final Keyring keyring;
    private final IdentifierHashes hashes;

    public LedgerSubjects(
            Database db, MemoryRows rows, RequestTable requests, Keyring keyring, IdentifierHashes hashes) {
        this.db = db;
        this.rows = rows;
        this.requests = requests;
        this.keyring = keyring;
        this.hashes = hashes;
    }

    /** By the entry's id. An entry whose subject the vault does not name is left out. */
    Map<String, Subject> subjectsOf(List<LedgerEntry> entries) {
        Search search = new Search();
        for (LedgerEntry entry : entries) {
            for (Subject.Term term : Subject.Term.values()) {
                entry.hashesOf(Texts.word(term))
                        .forEach(hash -> search.entriesOfHash
                                .computeIfAbsent(hash, any -> new ArrayList<>())
                                .add(entry));
            }
        }
        if (!search.entriesOfHash.isEmpty()) {
            db.read(sql -> {
                rows.each(
                        sql,
                        "1",
                        row -> search.inspect(
                                row.memory().text(),
                                Fields.of(row.memory()),
                                row.memory().scope()));
                keyring.slots()
                        .forEach(key -> search.inspect(
                                key.name(), List.of(), Objects.requireNonNullElse(key.scope(), Scope.defaults())));
                search.inspect("", requests.identifiers(sql), Scope.defaults());
                return true;
            });
        }
        return search.subjects;
    }

    private final class Search {
        final Map<String, List<LedgerEntry>> entriesOfHash = new HashMap<>();
        final Map<String, Subject> subjects = new HashMap<>();

        void inspect(String text, List<String> fields, Scope scope) {

            for (Subject.Term term : Subject.Term.values()) {
                for (String form : IdentifierHashes.formsIn(text, fields, scope, term)) {
                    for (LedgerEntry entry : entriesOfHash.getOrDefault(hashes.ofForm(term, form), List.of())) {
                        if (entry.tenant().isEmpty() || entry.tenant().equals(hashes.ofTenant(scope.tenant()))) {
                            Subject known = subjects.getOrDefault(
                                    entry.id(),
                                    Subject.NOBODY.inTenant(entry.tenant().isEmpty() ? null : scope.tenant()));
                            subjects.put(entry.id(), known.with(term, Forms.identifierOf(term, form)));
                        }
                    }
                }
            }
        }
    }
}
