package dev.memwarden.engine.sources;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.connector.Seeker;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.personal.subject.Forms;
import dev.memwarden.engine.personal.subject.Subject;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Learns from a source whom closed cases were about: a string whose keyed hash an erasure lists is an identifier. */
final class HashSeeker implements Seeker {
    private final IdentifierHashes hashes;
    private final Map<String, List<String>> erasuresOfHash = new HashMap<>();
    private final Set<Subject.Term> terms = EnumSet.noneOf(Subject.Term.class);
    private final Map<String, Subject> subjects = new TreeMap<>();

    HashSeeker(IdentifierHashes hashes) {
        this.hashes = hashes;
    }

    void add(String erasure, Subject.Term term, String hash) {
        terms.add(term);
        erasuresOfHash.computeIfAbsent(hash, any -> new ArrayList<>()).add(erasure);
    }

    boolean isEmpty() {
        return terms.isEmpty();
    }

    /** The identifiers that were met, by erasure. */
    Map<String, Subject> subjects() {
        return subjects;
    }

    @Override
    public List<Hit> find(String text) {
        for (Subject.Term term : terms) {
            for (String form : Forms.in(text, term)) {
                for (String erasure : erasuresOfHash.getOrDefault(hashes.ofForm(term, form), List.of())) {
                    subjects.put(
                            erasure,
                            subjects.getOrDefault(erasure, Subject.NOBODY).with(term, Forms.identifierOf(term, form)));
                }
            }
        }
        return List.of();
    }
}
