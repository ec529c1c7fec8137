package dev.memwarden.engine.personal.subject;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Short strings of which a text must hold one if it mentions a name in any way. Looking for them spares most texts
 * from being split into words. One mistyped letter leaves either the start or the end of a word intact.
 */
final class Anchors {
    private static final int START_LETTERS = 3;
    private static final int SHORTEST_WITH_TYPO = 6;

    private final Set<String> starts = new HashSet<>();
    private final Set<String> ends = new HashSet<>();
    private final boolean romanised;

    Anchors(List<Name> names) {
        romanised = names.stream().flatMap(name -> name.parts().stream()).anyMatch(Word::romanised);
        for (Name name : names) {
            starts.add(name.given().plain().charAt(0) + ".");
            for (Word part : name.parts()) {
                add(part.plain());
                add(part.spelledOut());
                add(part.plain().replaceAll("([aou])e|(a)a|(d)j", "$1$2$3"));
            }
        }
    }

    boolean occurIn(Folded folded) {
        if (romanised || folded.hasRomanised()) {
            return true;
        }
        for (String start : starts) {
            for (int at = folded.text().indexOf(start);
                    at >= 0;
                    at = folded.text().indexOf(start, at + 1)) {
                char before = folded.at(at - 1);
                if (before < 'a' || before > 'z' || Character.isUpperCase(folded.writtenAt(at))) {
                    return true;
                }
            }
        }
        return ends.stream().anyMatch(folded.text()::contains);
    }

    private void add(String word) {
        // A case ending may replace the last vowel of a short name.
        int length = word.length() <= START_LETTERS && "aeiouy".indexOf(word.charAt(word.length() - 1)) >= 0
                ? 2
                : START_LETTERS;
        starts.add(word.substring(0, Math.min(word.length(), length)));
        if (word.length() >= SHORTEST_WITH_TYPO - 1) {
            ends.add(word.length() < SHORTEST_WITH_TYPO ? word : word.substring(START_LETTERS));
        }
    }
}
