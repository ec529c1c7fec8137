package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.Forms;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.requests.RequestTable;
import dev.memwarden.engine.slots.Keys;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Works out whom the ledger's entries are about, from a restored database that still holds those people: a form in
 * some memory whose keyed hash the entry lists is one of the subject's identifiers.
 */
final class LedgerSubjects {
    private final Engine engine;
    private final Map<String, List<LedgerEntry>> entriesOfHash = new HashMap<>();
    private final Map<String, Subject> subjects = new HashMap<>();

    LedgerSubjects(Engine engine, List<LedgerEntry> entries) {
        this.engine = engine;
        for (LedgerEntry entry : entries) {
            for (Subject.Term term : Subject.Term.values()) {
                entry.hashesOf(Texts.word(term))
                        .forEach(hash -> entriesOfHash
                                .computeIfAbsent(hash, any -> new ArrayList<>())
                                .add(entry));
            }
        }
    }

    /** By the entry's id. An entry whose subject the database does not name is left out. */
    Map<String, Subject> subjects() {
        if (!entriesOfHash.isEmpty()) {
            engine.db().read(sql -> {
                engine.rows()
                        .each(
                                sql,
                                "1",
                                row -> inspect(
                                        row.memory().text(),
                                        Fields.of(row.memory()),
                                        row.memory().scope()));
                for (Keys.Entry key : engine.operations().keys(engine.caller()).list()) {
                    inspect(key.name(), List.of(), Objects.requireNonNullElse(key.scope(), Scope.defaults()));
                }
                inspect("", new RequestTable(engine).identifiers(sql), Scope.defaults());
                return true;
            });
        }
        return subjects;
    }

    private void inspect(String text, List<String> fields, Scope scope) {
        IdentifierHashes hashes = engine.privacy().identifierHashes();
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
