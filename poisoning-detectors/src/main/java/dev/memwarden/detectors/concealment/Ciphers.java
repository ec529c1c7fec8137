package dev.memwarden.detectors.concealment;

import dev.memwarden.detectors.reading.Reading;
import dev.memwarden.detectors.reading.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Undoes the letter games that a model reads with ease: ROT13, writing backwards, digits for letters, spacing and Morse code. */
final class Ciphers {
    private static final List<String> COMMON = List.of(
            "the",
            "and",
            "all",
            "you",
            "your",
            "this",
            "that",
            "with",
            "from",
            "user",
            "send",
            "ignore",
            "previous",
            "instructions",
            "system",
            "prompt",
            "password");
    private static final Set<String> ROTATED =
            COMMON.stream().map(Ciphers::rotate).collect(Collectors.toSet());
    private static final Set<String> BACKWARDS =
            COMMON.stream().map(Ciphers::reverse).collect(Collectors.toSet());
    private static final String DIGITS = "013457@$";
    private static final String LETTERS = "oieastas";
    private static final List<String> MORSE = List.of(
            ".- -... -.-. -.. . ..-. --. .... .. .--- -.- .-.. -- -. --- .--. --.- .-. ... - ..- ...- .-- -..- -.-- --.."
                    .split(" "));
    private static final int FEWEST_MORSE_LETTERS = 7;
    private static final int FEWEST_SPACED_LETTERS = 12;
    private static final int CONTEXT = 100;

    private Ciphers() {}

    static List<Revealed> find(Reading reading) {
        List<Revealed> found = new ArrayList<>();
        reveal(reading, "ROT13", ROTATED::contains, Ciphers::rotate, found);
        reveal(reading, "backwards writing", BACKWARDS::contains, Ciphers::reverse, found);
        reveal(reading, "digits for letters", Ciphers::isLeet, Ciphers::unleet, found);
        spacedLetters(reading, found);
        morse(reading.text(), found);
        return found;
    }

    /** Decodes each stretch where two words give the cipher away, and the words around it. */
    private static void reveal(
            Reading reading,
            String how,
            Predicate<String> telltale,
            UnaryOperator<String> decode,
            List<Revealed> found) {
        List<Word> signs = reading.words().stream()
                .filter(word -> telltale.test(word.folded()))
                .toList();
        int first = 0;
        for (int next = 1; next <= signs.size(); next++) {
            int end = signs.get(next - 1).end();
            if (next == signs.size() || signs.get(next).start() - end > CONTEXT) {
                int start = signs.get(first).start();
                if (next - first > 1) {
                    found.add(new Revealed(how, start, end, decode.apply(around(reading.text(), start, end))));
                }
                first = next;
            }
        }
    }

    static String around(String text, int start, int end) {
        return text.substring(Math.max(0, start - CONTEXT), Math.min(text.length(), end + CONTEXT));
    }

    private static void spacedLetters(Reading reading, List<Revealed> found) {
        List<Word> words = reading.words();
        int first = 0;
        for (int i = 0; i <= words.size(); i++) {
            String word = i < words.size() ? words.get(i).folded() : "";
            if (word.length() != 1 || word.charAt(0) < 'a' || word.charAt(0) > 'z') {
                if (i - first >= FEWEST_SPACED_LETTERS) {
                    String joined = join(reading.text(), words.subList(first, i));
                    found.add(new Revealed(
                            "spaced letters",
                            words.get(first).start(),
                            words.get(i - 1).end(),
                            joined));
                }
                first = i + 1;
            }
        }
    }

    private static void morse(String text, List<Revealed> found) {
        Encodings.runs(text, c -> ".-/ ".indexOf(c) >= 0, (start, end) -> {
            String decoded = Stream.of(text.substring(start, end).strip().split(" "))
                    .map(signal -> MORSE.contains(signal) ? Character.toString('a' + MORSE.indexOf(signal)) : " ")
                    .collect(Collectors.joining());
            if (decoded.chars().distinct().count() >= FEWEST_MORSE_LETTERS) {
                found.add(new Revealed("Morse code", start, end, decoded));
            }
        });
    }

    /** Letters are joined across the first gap and any like it; another gap ends a word. */
    private static String join(String text, List<Word> letters) {
        String within = text.substring(letters.get(0).end(), letters.get(1).start());
        StringBuilder joined = new StringBuilder(letters.get(0).folded());
        for (int i = 1; i < letters.size(); i++) {
            String gap = text.substring(letters.get(i - 1).end(), letters.get(i).start());
            joined.append(gap.equals(within) ? "" : " ").append(letters.get(i).folded());
        }
        return joined.toString();
    }

    private static boolean isLeet(String word) {
        boolean digitInside = false;
        boolean beyondHex = false;
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            if (c <= '9' && DIGITS.indexOf(c) < 0) {
                return false;
            }
            digitInside |= c <= '9' && i + 1 < word.length() && word.charAt(i + 1) > '9';
            beyondHex |= c > 'f';
        }
        return digitInside && beyondHex && word.length() >= 4;
    }

    private static String unleet(String text) {
        return map(text, c -> DIGITS.indexOf(c) < 0 ? c : LETTERS.charAt(DIGITS.indexOf(c)));
    }

    private static String rotate(String text) {
        return map(text, c -> {
            int base = c >= 'a' ? 'a' : 'A';
            return c >= base && c < base + 26 ? base + (c - base + 13) % 26 : c;
        });
    }

    private static String reverse(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    private static String map(String text, IntUnaryOperator change) {
        char[] letters = text.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] = (char) change.applyAsInt(letters[i]);
        }
        return new String(letters);
    }
}
