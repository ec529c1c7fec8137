package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.pii.Lexicon;
import java.util.HashSet;
import java.util.Set;

/** The {@link LooseNames} forms of a surname that is telling by itself. Stored hashes depend on them. */
final class RareSurnames {
    private static final int SHORTEST = 5;
    private static final int SHORTEST_MISTYPED = 8;
    private static final int LONGEST = 40;

    private RareSurnames() {}

    static Set<String> formsOfName(Word surname, Set<String> stems) {
        return forms(surname, stems, surname.romanised() ? "from:" : "to:", true);
    }

    static Set<String> formsOfWord(Word word, Set<String> stems) {
        return forms(word, stems, word.romanised() ? "to:" : "from:", word.capitalised());
    }

    static String alone(String form) {
        return "surname " + form;
    }

    static String after(Word given, String form) {
        return "surname after " + given.plain().charAt(0) + " " + form;
    }

    private static Set<String> forms(Word word, Set<String> stems, String script, boolean loosely) {
        String plain = word.plain();
        if (plain.length() < SHORTEST
                || plain.length() > LONGEST
                || Lexicon.isName(plain)
                || Lexicon.isOrdinary(plain)
                || Lexicon.isPlaceOrThing(plain)) {
            return Set.of();
        }
        Set<String> forms = new HashSet<>();
        stems.stream().filter(stem -> loosely || stem.startsWith("=")).forEach(forms::add);
        // Another script spells the vowels as they sound.
        String consonants = Spellings.skeleton(plain).replaceAll("[aeiou]", "");
        if (loosely && consonants.length() >= SHORTEST) {
            forms.add("consonants " + script + consonants);
        }
        // Two words that are one slip apart are the same once a letter is dropped from one or both.
        if (loosely && plain.length() >= SHORTEST_MISTYPED) {
            forms.add("near " + plain);
            for (int at = 0; at < plain.length(); at++) {
                forms.add("near " + plain.substring(0, at) + plain.substring(at + 1));
            }
        }
        return forms;
    }
}
