package dev.memwarden.engine.personal.subject;

import com.ibm.icu.text.Transliterator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One of the subject's names, as folded words. */
record Name(List<Word> parts) {
    private static final Set<String> TITLES =
            Set.of("mr mrs ms miss mx dr prof herr frau mme mlle sr sra sig pan pani jr".split(" "));
    private static final Set<String> PARTICLES =
            Set.of("van von de der den del della di da dos du la le ter ten bin al el".split(" "));

    private static final int SHORTEST_LOGIN = 6;

    /** Passports spell these otherwise than the official romanisation does. */
    private static final Map<Character, String> KOREAN_SURNAMES = Map.of(
            '김', "kim", '이', "lee", '박', "park", '최', "choi", '정', "jung", '강', "kang", '조', "cho", '윤', "yoon", '임',
            "lim", '신', "shin");

    /** How closely a word resembles a part of the name, closest first. */
    enum Likeness {
        SAME,
        /** With the s of a German or Scandinavian genitive. */
        GENITIVE,
        SUFFIXED,
        DECLINED,
        NEAR,
        NONE
    }

    /** The name as typed and, where its script has a usual Latin spelling that folding does not give, that too. */
    static List<Name> formsOf(String typed) {
        Name name = asTyped(typed);
        if (name.parts.stream().allMatch(part -> part.plain().charAt(0) < 0x590)) {
            return List.of(name);
        }
        String latin = Transliterator.getInstance("Any-Latin").transliterate(typed);
        if (!name.unspaced() || typed.contains(" ")) {
            return List.of(name, of(latin));
        }
        // A Chinese or Korean name is a surname of one syllable, then the given name.
        String surname = Transliterator.getInstance("Any-Latin").transliterate(typed.substring(0, 1));
        String given =
                latin.substring(Math.min(surname.length(), latin.length())).replaceAll("[ -]", "");
        return List.of(name, of(given + " " + KOREAN_SURNAMES.getOrDefault(typed.charAt(0), surname)));
    }

    static Name asTyped(String typed) {
        int comma = typed.indexOf(',');
        return of(comma < 0 ? typed : typed.substring(comma + 1) + " " + typed.substring(0, comma));
    }

    static boolean isTitle(String word) {
        return TITLES.contains(word);
    }

    static boolean isParticle(String word) {
        return PARTICLES.contains(word);
    }

    private static Name of(String text) {
        List<Word> words = Word.split(Folded.of(text));
        List<Word> untitled =
                words.stream().filter(word -> !isTitle(word.plain())).toList();
        List<Word> unabridged = untitled.stream()
                .filter(word -> word.unspaced()
                        || !text.matches("(?is).*\\s" + word.plain() + "\\.?\\s.*")
                        || word.plain().length() > 1)
                .toList();
        return new Name(unabridged.size() >= 2 ? unabridged : words);
    }

    boolean unspaced() {
        return parts.stream().allMatch(Word::unspaced);
    }

    int size() {
        return parts.size();
    }

    Word given() {
        return parts.get(0);
    }

    Word surname() {
        return parts.get(parts.size() - 1);
    }

    /** Whether that part says anything on its own. */
    boolean isTelling(int part) {
        String word = parts.get(part).plain();
        return word.length() > 1 && (!PARTICLES.contains(word) || size() == 2);
    }

    /** The part that these two words spell together, as Xiao Ming spells Xiaoming; otherwise -1. */
    int partSpelledBy(Word one, Word next) {
        for (int part = 0; part < size(); part++) {
            String whole = parts.get(part).plain();
            if (whole.length() == one.plain().length() + next.plain().length()
                    && whole.startsWith(one.plain())
                    && whole.endsWith(next.plain())) {
                return part;
            }
        }
        return -1;
    }

    /** The surname run together with initials or the given names, as logins and handles have it. */
    Set<String> logins() {
        Set<String> logins = new HashSet<>();
        for (int split = 1; split < size(); split++) {
            List<Word> given = parts.subList(0, split);
            String initials =
                    given.stream().map(part -> part.plain().substring(0, 1)).collect(Collectors.joining());
            for (Function<Word, String> spelling : List.<Function<Word, String>>of(Word::plain, Word::spelledOut)) {
                String surname =
                        parts.subList(split, size()).stream().map(spelling).collect(Collectors.joining());
                logins.addAll(List.of(initials + surname, initials.charAt(0) + surname));
                if (surname.length() >= SHORTEST_LOGIN) {
                    logins.add(surname + initials);
                }
                if (size() > 2) {
                    logins.add(given.stream().map(spelling).collect(Collectors.joining()) + surname);
                }
            }
        }
        logins.removeIf(login -> login.length() < SHORTEST_LOGIN);
        return logins;
    }

    String joined() {
        return parts.stream().map(Word::plain).collect(Collectors.joining());
    }

    Likeness likeness(int index, Word word) {
        Word part = parts.get(index);
        if (part.same(word) || (index == 0 && size() > 1 && Spellings.prefixed(part.plain(), word.plain()))) {
            return Likeness.SAME;
        }
        if (word.plain().length() > 2 && word.plain().regionMatches(0, part.plain(), 0, 2)) {
            if (word.plain().equals(part.plain() + "s") || word.spelledOut().equals(part.spelledOut() + "s")) {
                return Likeness.GENITIVE;
            }
            if (Spellings.declines(part.plain(), word.plain())) {
                return Likeness.DECLINED;
            }
            if (Spellings.suffixed(part.plain(), word.plain())) {
                return Likeness.SUFFIXED;
            }
        }
        if (part.romanised() != word.romanised()
                && Spellings.mayStartAlike(part.plain(), word.plain())
                && Spellings.declines(Spellings.skeleton(part.plain()), Spellings.skeleton(word.plain()))) {
            return Likeness.DECLINED;
        }
        boolean near = Spellings.near(part.plain(), word.plain()) || Spellings.near(part.spelledOut(), word.plain());
        return near || Spellings.lengthens(part.plain(), word.plain()) ? Likeness.NEAR : Likeness.NONE;
    }
}
