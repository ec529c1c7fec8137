package dev.memwarden.engine.ledger;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.Forms;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.text.Texts;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keyed hashes of identifiers, by which a person is recognised after the vault has forgotten who they are. */
public final class IdentifierHashes {
    private final KeyedHash hash;

    public IdentifierHashes(byte[] ledgerKey) {
        hash = new KeyedHash(ledgerKey);
    }

    public String ofForm(Subject.Term term, String form) {
        return hash.id("identifier", term, form);
    }

    /** Empty for no tenant in particular. */
    public String ofTenant(@Nullable String tenant) {
        return tenant == null ? "" : hash.id("tenant", tenant);
    }

    /** By kind of identifier. The default user is everyone who has no id, and so is left out. */
    public Map<String, List<String>> byTerm(Subject subject) {
        Map<String, List<String>> hashes = new TreeMap<>();
        for (Subject.Term term : Subject.Term.values()) {
            hashes.put(
                    Texts.word(term),
                    subject.values(term).stream()
                            .filter(value -> !value.equals(Scope.DEFAULT))
                            .flatMap(value -> Forms.of(term, value).stream())
                            .map(form -> ofForm(term, form))
                            .distinct()
                            .sorted()
                            .toList());
        }
        return hashes;
    }

    public Set<String> all(Subject subject) {
        return byTerm(subject).values().stream().flatMap(List::stream).collect(Collectors.toCollection(TreeSet::new));
    }

    /** The forms of that kind in a memory: in its text and fields, and its account. */
    public static Set<String> formsIn(String text, List<String> fields, Scope scope, Subject.Term term) {
        Set<String> forms = new HashSet<>(Forms.in(Fields.joined(text, fields), term));
        if (term == Subject.Term.USER_ID) {
            forms.add(scope.user());
        }
        return forms;
    }
}
