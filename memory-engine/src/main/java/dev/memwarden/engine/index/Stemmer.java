package dev.memwarden.engine.index;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Takes the common English endings off a folded word. Part of {@link Terms#VERSION}. */
final class Stemmer {
    private static final Map<String, String> IRREGULAR = irregular("""
            go went gone goes going, do did does done doing, get got gotten, make made, take took taken, buy bought,
            meet met, run ran, see saw seen, win won, write wrote written, give gave given, begin began begun,
            feel felt, find found, lose lost, say said, tell told, come came, teach taught, build built, eat ate eaten,
            choose chose chosen, draw drew drawn, send sent, speak spoke spoken, think thought, bring brought,
            drive drove driven, fly flew flown, grow grew grown, keep kept, know knew known, pay paid, sell sold,
            sing sang sung, sleep slept, spend spent, swim swam, wear wore worn, break broke broken, catch caught,
            use used using, die died dying, child children, person people, man men, woman women, foot feet,
            tooth teeth, mouse mice, wife wives""");
    private static final List<String> DERIVATIONS =
            List.of("ation", "ment", "ness", "ful", "ion", "ity", "ive", "ate", "ly", "er", "al", "at");
    private static final int SHORTEST_STEM = 3;
    private static final int SHORTEST_ROOT = 5;

    private Stemmer() {}

    static String stem(String word) {
        if (!word.chars().allMatch(c -> c >= 'a' && c <= 'z')) {
            return word;
        }
        String stem = withoutDerivation(withoutTense(withoutPlural(IRREGULAR.getOrDefault(word, word))));
        if (stem.length() > SHORTEST_STEM + 1 && stem.endsWith("e")) {
            return cut(stem, 1);
        }
        return stem.length() >= SHORTEST_STEM && stem.endsWith("y") && !isVowel(stem, stem.length() - 2)
                ? cut(stem, 1) + "i"
                : stem;
    }

    private static String withoutPlural(String word) {
        if (word.length() <= SHORTEST_STEM || !word.endsWith("s") || word.endsWith("ss") || word.endsWith("us")) {
            return word;
        }
        return cut(word, word.endsWith("xes") || (word.endsWith("ies") && word.length() > 4) ? 2 : 1);
    }

    private static String withoutTense(String word) {
        int ending = word.endsWith("ing") ? 3 : word.endsWith("ed") && !word.endsWith("eed") ? 2 : 0;
        String stem = cut(word, ending);
        if (ending == 0 || stem.length() < SHORTEST_STEM || stem.chars().noneMatch(c -> "aeiouy".indexOf(c) >= 0)) {
            return word;
        }
        int last = stem.length() - 1;
        if (last >= SHORTEST_STEM && stem.charAt(last) == stem.charAt(last - 1)) {
            return "lszfe".indexOf(stem.charAt(last)) < 0 ? cut(stem, 1) : stem;
        }
        boolean lostItsE = last == 2 && !isVowel(stem, 0) && isVowel(stem, 1) && "aeiouwxy".indexOf(stem.charAt(2)) < 0;
        return lostItsE ? stem + "e" : stem;
    }

    private static String withoutDerivation(String word) {
        for (String ending : DERIVATIONS) {
            if (word.endsWith(ending) && word.length() - ending.length() >= SHORTEST_ROOT) {
                return cut(word, ending.length());
            }
        }
        return word;
    }

    private static boolean isVowel(String word, int at) {
        return "aeiou".indexOf(word.charAt(at)) >= 0;
    }

    private static String cut(String word, int letters) {
        return word.substring(0, word.length() - letters);
    }

    private static Map<String, String> irregular(String families) {
        Map<String, String> plain = new HashMap<>();
        for (String family : families.split(",")) {
            String[] forms = family.strip().split(" ");
            Arrays.stream(forms).forEach(form -> plain.put(form, forms[0]));
        }
        return plain;
    }
}
