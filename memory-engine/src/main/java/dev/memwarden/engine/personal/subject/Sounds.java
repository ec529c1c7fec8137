package dev.memwarden.engine.personal.subject;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Keys that the spellings of one name have in common: its consonants, by class. Stored hashes depend on them. */
final class Sounds {
    /** What each letter from a to z counts as. A full stop is nothing. */
    private static final String LATIN = ".bkd.vgs..klmn.pkrst.vvx.s";

    /** The same, for comparing with a script that writes few vowels and has no p. */
    private static final String ROUGH = ".bkd.bk...klmn.bkrst...x.s";

    private static final Map<Character, Character> OTHER_SCRIPTS =
            table("b=بپفבפףपफबभ t=تثطטתटठतथ d=دذضדडढदध s=زژسشصظچזסצץשशषसचछ"
                    + " k=قكغگכךקגकखगघ l=لלलळ m=مמםम n=نנןनणं r=رרरृ");

    private static final int OPENING = 3;

    private Sounds() {}

    /** Kuznetsov, Kouznetsoff and Kusnezow have one key. */
    static String key(String word) {
        return consonants(word, LATIN, Integer.MAX_VALUE);
    }

    /** How the key begins, which few endings change. */
    static String opening(String word) {
        String key = consonants(word, LATIN, OPENING);
        return key.length() > OPENING ? key.substring(0, OPENING) : key;
    }

    /** The openings of a name. Where it has few consonants, that of an ending is among them. */
    static List<String> openingsOf(String name) {
        String own = opening(name);
        return Stream.of("", "m", "v", "g", "s", "n", "l", "k")
                .map(ending -> own.length() < OPENING && !own.endsWith(ending) ? own + ending : own)
                .distinct()
                .toList();
    }

    /** Whether the word is in Arabic or Hebrew letters or in Devanagari. */
    static boolean isOtherScript(Word word) {
        char first = word.plain().charAt(0);
        return (first >= 0x5D0 && first <= 0x6FF) || (first >= 0x900 && first <= 0x97F);
    }

    /** A key that a name has in Latin letters and in those scripts. */
    static String roughKey(Word word) {
        String plain = word.plain();
        if (!isOtherScript(word)) {
            return consonants(plain.replace("kh", "h").replace("ch", "h"), ROUGH, Integer.MAX_VALUE);
        }
        StringBuilder key = new StringBuilder();
        for (int at = plain.startsWith("ال") ? 2 : 0; at < plain.length(); at++) {
            append(key, OTHER_SCRIPTS.getOrDefault(plain.charAt(at), '.'));
        }
        return key.toString();
    }

    private static String consonants(String word, String classes, int enough) {
        StringBuilder key = new StringBuilder();
        for (int at = 0; at < word.length() && key.length() < enough; at++) {
            char letter = word.charAt(at);
            char next = at + 1 < word.length() ? word.charAt(at + 1) : ' ';
            if (letter == 'x') {
                append(key, 'k');
                append(key, 's');
            } else if (next == 'h' && (letter == 'p' || letter == 't')) {
                append(key, classes.charAt((letter == 'p' ? 'f' : 't') - 'a'));
                at++;
            } else if ((letter == 'c' && "heiyz".indexOf(next) >= 0)
                    || (letter == 'k' && next == 'h')
                    || (letter == 't' && "scz".indexOf(next) >= 0)) {
                append(key, 's');
            } else if (letter >= 'a' && letter <= 'z') {
                append(key, classes.charAt(letter - 'a'));
            }
        }
        return key.toString();
    }

    private static void append(StringBuilder key, char sound) {
        if (sound != '.' && (key.isEmpty() || key.charAt(key.length() - 1) != sound)) {
            key.append(sound);
        }
    }

    private static Map<Character, Character> table(String classes) {
        Map<Character, Character> table = new HashMap<>();
        for (String one : classes.split(" ", -1)) {
            one.substring(2).chars().forEach(letter -> table.put((char) letter, one.charAt(0)));
        }
        return table;
    }
}
