package dev.memwarden.engine.privacy.requests;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Subject;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Recognises an erased person in a short text by the keyed hashes that their request still has. */
final class ErasedIdentifiers {
    private static final Pattern WORD =
            Pattern.compile("[+\\p{L}\\p{N}](?:[\\p{L}\\p{M}\\p{N}@._+-]*[\\p{L}\\p{M}\\p{N}])?");
    private static final int MOST_WORDS = 5;

    private final IdentifierHashes identifiers;
    private final Set<String> hashes;

    ErasedIdentifiers(IdentifierHashes identifiers, Set<String> hashes) {
        this.identifiers = identifiers;
        this.hashes = hashes;
    }

    String cutFrom(String text) {
        List<MatchResult> words = WORD.matcher(text).results().toList();
        boolean[] theirs = new boolean[words.size()];
        // Short runs first, so that a name does not take its neighbours with it.
        for (int length = 1; length <= MOST_WORDS; length++) {
            for (int first = 0; first + length <= words.size(); first++) {
                int last = first + length - 1;
                if (IntStream.rangeClosed(first, last).noneMatch(at -> theirs[at])
                        && isTheirs(text.substring(
                                words.get(first).start(), words.get(last).end()))) {
                    Arrays.fill(theirs, first, last + 1, true);
                }
            }
        }
        StringBuilder rest = new StringBuilder();
        int done = 0;
        for (int at = 0; at < words.size(); at++) {
            if (theirs[at]) {
                if (done == 0 || !text.substring(done, words.get(at).start()).isBlank()) {
                    rest.append(text, done, words.get(at).start()).append(Mention.REDACTED);
                }
                done = words.get(at).end();
            }
        }
        return rest.append(text, done, text.length()).toString();
    }

    /** The words as each kind of identifier that they could be. */
    static Stream<Subject> readings(String words) {
        return Stream.of(Subject.Term.values()).flatMap(term -> {
            try {
                return Stream.of(Subject.NOBODY.with(term, term == Subject.Term.OTHER ? "number=" + words : words));
            } catch (VaultException notOfThatKind) {
                return Stream.empty();
            }
        });
    }

    private boolean isTheirs(String words) {
        return readings(words).anyMatch(subject -> !Collections.disjoint(hashes, identifiers.all(subject)));
    }
}
