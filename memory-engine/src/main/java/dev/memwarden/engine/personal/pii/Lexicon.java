package dev.memwarden.engine.personal.pii;

import dev.memwarden.engine.text.BundledText;
import java.text.Normalizer;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a word usually is: ordinary English, a person's name or a place. Words are looked up without case or accents. */
public final class Lexicon {
    private static final Pattern MARKS = Pattern.compile("\\p{M}+");
    private static final List<String> ENDINGS = List.of("s", "es", "ed", "d", "ing", "ly", "ers", "ness", "ment");
    private static final Set<String> ORDINARY = Stream.of("ordinary-words.txt", "everyday-words.txt")
            .flatMap(name -> load(name).stream())
            .collect(Collectors.toSet());
    private static final Set<String> GIVEN = load("given-names.txt");
    private static final Set<String> SURNAMES = load("surnames.txt");
    private static final Set<String> NOT_PEOPLE = placesAndThings();

    private Lexicon() {}

    /** Whether it is an English word that is mostly written in lower case, or a form of one. */
    public static boolean isOrdinary(String word) {
        String key = key(word);
        return ORDINARY.contains(key)
                || (!isName(key) && ENDINGS.stream().anyMatch(ending -> isOrdinaryPlus(key, ending)));
    }

    public static boolean isGivenName(String word) {
        return GIVEN.contains(key(word));
    }

    /** Whether it is a well-known given name or surname. */
    public static boolean isName(String word) {
        String key = key(word);
        return GIVEN.contains(key) || SURNAMES.contains(key);
    }

    /** Whether it names a place, a language, a day, a month or a well-known product. */
    public static boolean isPlaceOrThing(String words) {
        return NOT_PEOPLE.contains(key(words));
    }

    private static boolean isOrdinaryPlus(String key, String ending) {
        int stem = key.length() - ending.length();
        if (stem < 3 || !key.endsWith(ending)) {
            return false;
        }
        String base = key.substring(0, stem);
        // Losing and digging change their stems.
        boolean changed = ending.equals("ing")
                && (ORDINARY.contains(base + "e") || ORDINARY.contains(base.substring(0, stem - 1)));
        return changed || (stem > 3 && ORDINARY.contains(base));
    }

    private static String key(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        for (int at = 0; at < lower.length(); at++) {
            if (lower.charAt(at) > 127) {
                return MARKS.matcher(Normalizer.normalize(lower, Normalizer.Form.NFD))
                        .replaceAll("");
            }
        }
        return lower;
    }

    private static Set<String> placesAndThings() {
        Set<String> words = load("places-and-things.txt");
        for (String country : Locale.getISOCountries()) {
            words.add(key(new Locale("", country).getDisplayCountry(Locale.ENGLISH)));
        }
        for (String language : Locale.getISOLanguages()) {
            words.add(key(new Locale(language).getDisplayLanguage(Locale.ENGLISH)));
        }
        for (String zone : ZoneId.getAvailableZoneIds()) {
            words.add(key(zone.substring(zone.lastIndexOf('/') + 1).replace('_', ' ')));
        }
        words.removeAll(GIVEN);
        words.removeAll(SURNAMES);
        return words;
    }

    private static Set<String> load(String name) {
        return BundledText.read(Lexicon.class, name)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .flatMap(line -> Arrays.stream(line.split(" ")))
                .map(word -> word.replace('_', ' '))
                .collect(Collectors.toCollection(HashSet::new));
    }
}
