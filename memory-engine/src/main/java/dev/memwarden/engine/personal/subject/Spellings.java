package dev.memwarden.engine.personal.subject;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How else a folded name may be spelled: romanised differently, inflected or mistyped. */
final class Spellings {
    private static final List<String> SOUNDS = List.of(("shch=s sch=s sh=s sz=s zh=z tch=c ts=c tz=c cz=c ch=c kh=c h=c"
                    + " ph=f x=ks w=v ff=v ou=u oy=u y=i j=i ie=e io=e")
            .split(" "));
    private static final List<String> FIRST_LETTERS = List.of("tckhx", "pfvw", "ou", "yjie");
    private static final Pattern PREFIX = Pattern.compile("[وف]?[لب]?|ו?ש?[לבמ]?");
    private static final Pattern DOUBLED = Pattern.compile("(.)\\1");
    /** Endings of the Slavic, Baltic and Greek declensions, which replace those of the dictionary form. */
    private static final Pattern DECLINED = Pattern.compile("[aeiouy]|[ieo][eiuyjm]|ya|yu|yem|ym|ego|emu|ogo|omu|eho"
            + "|iego|iemu|iej|iem|owi|ovi|oyu|ui|aus|os|as|ai");

    private static final Pattern DICTIONARY_ENDING = Pattern.compile("(?:aya|iy|[aiouy]s|[aeioy])$");
    /** Endings that no name has in its dictionary form, so that they cannot make it another name. */
    private static final Pattern TELLING =
            Pattern.compile(".*(?:ego|emu|ogo|omu|eho|iej|owi|ovi|[eoy]m|ovou|[oe]voi|ove)");
    /** Finnish, Hungarian and Turkish case suffixes, which leave the given name as it is. */
    private static final Pattern SUFFIX = Pattern.compile(
            "[ie]?(?:n|lle|lla|lta|ssa|sta|ksi)|n[ae]k|v[ae]l|[tr]ol" + "|h[eo]z|n[ae]l|[eo]?t|n?[iu]n|[dt][ae]n");

    private static final Pattern OTHER_SEX = Pattern.compile(".*[scz]k[iy] .*ka|.*[scz]ka .*k[iy]");

    private static final int LONGEST_ENDING = 4;
    private static final int SHORTEST_LENGTHENED = 5;

    private Spellings() {}

    /** What the English, German, French and passport spellings of a Cyrillic or Greek name have in common. */
    static String skeleton(String word) {
        String skeleton = word;
        for (String sound : SOUNDS) {
            int sign = sound.indexOf('=');
            skeleton = skeleton.replace(sound.substring(0, sign), sound.substring(sign + 1));
        }
        return DOUBLED.matcher(skeleton).replaceAll("$1");
    }

    /** A cheap test that spares most pairs of words the making of their skeletons. */
    static boolean mayStartAlike(String one, String other) {
        for (String group : FIRST_LETTERS) {
            if (group.indexOf(one.charAt(0)) >= 0) {
                return group.indexOf(other.charAt(0)) >= 0;
            }
        }
        return one.charAt(0) == other.charAt(0);
    }

    /** Whether the word is the name after "and", "to" or the like, which Arabic and Hebrew join to it. */
    static boolean prefixed(String name, String word) {
        return word.charAt(0) >= 'א'
                && name.length() > 2
                && word.endsWith(name)
                && PREFIX.matcher(word).region(0, word.length() - name.length()).matches();
    }

    /** Whether the word is the name in another grammatical case, as Kowalskiej is of Kowalska. */
    static boolean declines(String name, String word) {
        if (name.length() < 3 || !word.regionMatches(0, name, 0, 2) || word.equals(name)) {
            return false;
        }
        String stem = DICTIONARY_ENDING.matcher(name).replaceFirst("");
        // Marek becomes Marka, Pavel Pavla, and Yuliya Yulii.
        String shortStem = name.replaceFirst("e([klc])$|ya$", "$1");
        return !OTHER_SEX.matcher(name + " " + word).matches()
                && (word.equals(softened(stem))
                        || Stream.of(name, stem, shortStem).anyMatch(start -> hasEnding(word, start, DECLINED)));
    }

    static boolean hasTellingEnding(String word) {
        return TELLING.matcher(word).matches();
    }

    /** Whether the word is the name with a case suffix, as Virtaselle is of Virtanen. */
    static boolean suffixed(String name, String word) {
        return hasEnding(word, name, SUFFIX)
                || (name.endsWith("nen")
                        && (hasEnding(word, name.substring(0, name.length() - 3) + "s", SUFFIX)
                                || word.equals(name.substring(0, name.length() - 3) + "sta")));
    }

    /** Whether the word is the name with an ending that no rule knows, or that doubles or drops a letter: Matille, Takáccsal. */
    static boolean lengthens(String name, String word) {
        if (name.length() < SHORTEST_LENGTHENED
                || word.length() <= name.length()
                || word.length() > name.length() + LONGEST_ENDING
                || !word.regionMatches(0, name, 0, 3)) {
            return false;
        }
        return DOUBLED.matcher(word)
                .replaceAll("$1")
                .startsWith(DOUBLED.matcher(name).replaceAll("$1"));
    }

    /** Whether one letter was added, dropped, changed or swapped with the next. */
    static boolean near(String one, String other) {
        if (Math.min(one.length(), other.length()) < 4 || Math.abs(one.length() - other.length()) > 1) {
            return false;
        }
        int shorter = Math.min(one.length(), other.length());
        int head = 0;
        while (head < shorter && one.charAt(head) == other.charAt(head)) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter
                && one.charAt(one.length() - 1 - tail) == other.charAt(other.length() - 1 - tail)) {
            tail++;
        }
        int differing = Math.max(one.length(), other.length()) - head - tail;
        return differing <= 1
                || (differing == 2
                        && one.length() == other.length()
                        && one.charAt(head) == other.charAt(head + 1)
                        && one.charAt(head + 1) == other.charAt(head));
    }

    /** The Polish and Czech locative changes the last consonant: Marta, Marcie; Monika, Monice; Piotr, Piotrze. */
    private static String softened(String stem) {
        String ending =
                switch (stem.charAt(stem.length() - 1)) {
                    case 't' -> "cie";
                    case 'k' -> "ce";
                    case 'r' -> "rze";
                    case 'd' -> "dzie";
                    case 'g' -> "dze";
                    default -> "-";
                };
        return stem.substring(0, stem.length() - 1) + ending;
    }

    private static boolean hasEnding(String word, String stem, Pattern ending) {
        return stem.length() >= 2
                && word.startsWith(stem)
                && ending.matcher(word).region(stem.length(), word.length()).matches();
    }

    /** What an ending may be added to: the name, and the stems that {@link #declines} and {@link #suffixed} allow. */
    static Set<String> stemsOfName(String name) {
        String stem = DICTIONARY_ENDING.matcher(name).replaceFirst("");
        return stem.length() < 2
                ? Set.of(name)
                : Set.copyOf(List.of(
                        name,
                        stem,
                        softened(stem),
                        name.replaceFirst("e([klc])$|ya$", "$1"),
                        name.replaceFirst("nen$", "s")));
    }

    /** The word, and what is left of it without each ending that it may have. */
    static Set<String> stemsOfInflected(String word) {
        Set<String> stems = new HashSet<>(List.of(word));
        for (int end = Math.max(2, word.length() - LONGEST_ENDING); end < word.length(); end++) {
            String ending = word.substring(end);
            if (ending.equals("s")
                    || DECLINED.matcher(ending).matches()
                    || SUFFIX.matcher(ending).matches()) {
                stems.add(word.substring(0, end));
            }
        }
        return stems;
    }
}
