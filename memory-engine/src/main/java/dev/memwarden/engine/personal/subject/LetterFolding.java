package dev.memwarden.engine.personal.subject;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Folds one character to the form in which names are compared. Suppression hashes depend on it: never change it. */
final class LetterFolding {
    private static final Map<Character, String> LATIN = table("""
            ß=ss ø=o ł=l đ=d ð=d ı=i þ=th æ=ae œ=oe ħ=h ŧ=t ə=a ى=ي ی=ي ک=ك ة=ه ’=' ʼ=' ‘=' ‐=- ‑=- –=- −=-""");
    private static final Map<Character, String> ROMANISED = table("""
            а=a б=b в=v г=g ґ=g д=d е=e є=ye ж=zh з=z и=i і=i й=y к=k л=l м=m н=n о=o п=p р=r с=s т=t у=u ф=f х=kh ц=ts
            ч=ch ш=sh щ=shch ъ= ы=y ь= э=e ю=yu я=ya ј=j љ=lj њ=nj ђ=dj ћ=c џ=dz α=a β=v γ=g δ=d ε=e ζ=z η=i θ=th ι=i
            κ=k λ=l μ=m ν=n ξ=x ο=o π=p ρ=r σ=s ς=s τ=t υ=y φ=f χ=ch ψ=ps ω=o""");
    private static final Map<Character, String> SPELLED_OUT = table("ä=ae ö=oe ü=ue ø=oe å=aa đ=dj");
    private static final int NUKTA = 0x93C;
    private static final int KATAKANA_TO_HIRAGANA = 'ァ' - 'ぁ';
    private static final @Nullable String[] CACHE = new String[Character.MAX_VALUE + 1];

    private LetterFolding() {}

    /** Lower case, compatibility form, no accents, Cyrillic and Greek in Latin letters; invisible ones vanish. */
    static String fold(int point) {
        if (point >= CACHE.length) {
            return compute(point);
        }
        String folded = CACHE[point];
        if (folded == null) {
            folded = compute(point);
            CACHE[point] = folded;
        }
        return folded;
    }

    /** Folds a word as {@link #fold} does, but with ü as ue, å as aa and the like. */
    static String spellOut(String word) {
        StringBuilder spelled = new StringBuilder();
        Normalizer.normalize(word, Normalizer.Form.NFC)
                .codePoints()
                .map(Character::toLowerCase)
                .forEach(point -> {
                    String pair = point < CACHE.length ? SPELLED_OUT.get((char) point) : null;
                    spelled.append(pair != null ? pair : fold(point));
                });
        return spelled.toString();
    }

    /** Whether it is Cyrillic or Greek, which have several spellings in Latin letters. */
    static boolean isRomanised(int point) {
        return point >= 0x370 && point <= 0x52F;
    }

    /** Whether its script runs words together or, as Korean does, attaches particles to names. */
    static boolean isUnspaced(int point) {
        if (point < 0xE00) {
            return false;
        }
        return point == 'ー'
                || switch (Character.UnicodeScript.of(point)) {
                    case HAN, HIRAGANA, KATAKANA, HANGUL, THAI, LAO, KHMER, MYANMAR -> true;
                    default -> false;
                };
    }

    private static String compute(int point) {
        if (point >= 0xAC00 && point <= 0xD7A3) {
            return Character.toString(point);
        }
        StringBuilder folded = new StringBuilder();
        Normalizer.normalize(Character.toString(point), Normalizer.Form.NFKD)
                .codePoints()
                .filter(part -> !isDropped(part))
                .forEach(part -> folded.append(plain(Character.toLowerCase(part))));
        return folded.toString();
    }

    /** The scripts of India, Thai and Lao write vowels as marks: without them, Ram and Rima would be one name. */
    static boolean isVowelSign(int point) {
        return point >= 0x900 && point <= 0xEFF && point != NUKTA && isMark(point);
    }

    private static boolean isDropped(int point) {
        return (isMark(point) && !isVowelSign(point)) || Character.getType(point) == Character.FORMAT || point == 'ـ';
    }

    private static boolean isMark(int point) {
        int type = Character.getType(point);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    private static String plain(int point) {
        if (Character.isDigit(point)) {
            return Integer.toString(Character.digit(point, 10));
        }
        if (point >= 'ァ' && point <= 'ヶ') {
            return Character.toString(point - KATAKANA_TO_HIRAGANA);
        }
        String same = Character.toString(point);
        return point >= CACHE.length
                ? same
                : LATIN.getOrDefault((char) point, ROMANISED.getOrDefault((char) point, same));
    }

    private static Map<Character, String> table(String pairs) {
        return Arrays.stream(pairs.split("\\s+"))
                .collect(Collectors.toUnmodifiableMap(pair -> pair.charAt(0), pair -> pair.substring(2)));
    }
}
