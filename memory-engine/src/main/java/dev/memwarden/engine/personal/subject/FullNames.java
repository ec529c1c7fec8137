package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.pii.Lexicon;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads a whole name at one place in a passage, and judges whether it is surely the subject's. */
final class FullNames {
    /** Words that may stand between the parts in a form or in JSON. */
    private static final Set<String> FIELD_WORDS = Set.of(("name first last given family surname firstname lastname"
                    + " forename givenname familyname vorname nachname nom prenom sn")
            .split(" "));

    private static final Pattern SEPARATOR = Pattern.compile("[\\s,;:._+/|*=\"'()·・>-]{0,12}");
    private static final Pattern SPLIT = Pattern.compile("[ '-]");
    private static final Pattern FEMININE_CASE = Pattern.compile(".*(?:y|ie|u)");
    private static final int MOST_FILLERS = 3;

    /** The words from {@code first} to {@code last} hold every part of the name. */
    record Reading(int first, int last, Clue clue) {}

    private final Name name;
    private final Passage passage;
    private final int first;
    private final Name.Likeness[] likeness;
    private final int[] wordOfPart;
    private int last;
    private boolean interrupted;

    private FullNames(Name name, Passage passage, int first) {
        this.name = name;
        this.passage = passage;
        this.first = first;
        likeness = new Name.Likeness[name.size()];
        Arrays.fill(likeness, Name.Likeness.NONE);
        wordOfPart = new int[name.size()];
    }

    /** The name that starts at this word, with its parts in any order. */
    static Optional<Reading> readAt(Name name, Passage passage, int first) {
        FullNames reader = new FullNames(name, passage, first);
        return reader.takeParts() && (reader.isSpelledRight() || !reader.readsAsProse())
                ? Optional.of(new Reading(first, reader.last, reader.judge()))
                : Optional.empty();
    }

    /** The part that this word and the next spell together, or -1. */
    static int splitPartAt(Name name, Passage passage, int index) {
        int part = passage.has(index + 1) ? name.partSpelledBy(passage.word(index), passage.word(index + 1)) : -1;
        return part >= 0 && SPLIT.matcher(passage.gapAfter(index)).matches() ? part : -1;
    }

    static boolean separates(String gap) {
        return SEPARATOR.matcher(gap).matches();
    }

    static boolean isFieldWord(Word word) {
        return FIELD_WORDS.contains(word.plain());
    }

    private boolean takeParts() {
        int taken = 0;
        int fillers = 0;
        for (last = first; passage.has(last); last++) {
            if (last > first && !separates(passage.gapAfter(last - 1))) {
                return false;
            }
            int parts = takeSplitPart() ? 1 : take(last);
            taken += parts;
            if (taken == name.size()) {
                return true;
            }
            if (parts == 0 && (last == first || ++fillers > MOST_FILLERS || !isFiller(last))) {
                return false;
            }
        }
        return false;
    }

    private boolean takeSplitPart() {
        int part = splitPartAt(name, passage, last);
        if (part < 0 || likeness[part] != Name.Likeness.NONE) {
            return false;
        }
        assign(part, ++last, Name.Likeness.SAME);
        return true;
    }

    /** Assigns the word to the free part that it resembles most, and says how many parts it stands for. */
    private int take(int index) {
        Word word = passage.word(index);
        int best = -1;
        Name.Likeness closest = Name.Likeness.NONE;
        for (int part = 0; part < name.size(); part++) {
            if (likeness[part] != Name.Likeness.NONE) {
                continue;
            }
            if (part + 1 < name.size() && likeness[part + 1] == Name.Likeness.NONE && joins(part, word)) {
                assign(part, index, Name.Likeness.SAME);
                assign(part + 1, index, Name.Likeness.SAME);
                return 2;
            }
            Name.Likeness candidate = abbreviates(part, index) ? Name.Likeness.SAME : name.likeness(part, word);
            if (candidate.compareTo(closest) < 0) {
                best = part;
                closest = candidate;
            }
        }
        if (best >= 0) {
            assign(best, index, closest);
        }
        return best >= 0 ? 1 : 0;
    }

    private void assign(int part, int index, Name.Likeness value) {
        likeness[part] = value;
        wordOfPart[part] = index;
    }

    /** Two parts written as one word: OBrien, annaberg, bergAnna. */
    private boolean joins(int part, Word word) {
        Word one = name.parts().get(part);
        Word other = name.parts().get(part + 1);
        return word.plain().length() >= one.plain().length() + other.plain().length()
                && (word.plain().equals(one.plain() + other.plain())
                        || word.plain().equals(other.plain() + one.plain())
                        || word.spelledOut().equals(one.spelledOut() + other.spelledOut()));
    }

    private boolean abbreviates(int part, int index) {
        return part > 0
                && part < name.size() - 1
                && passage.isInitial(index)
                && name.parts().get(part).plain().startsWith(passage.word(index).plain());
    }

    private boolean isFiller(int index) {
        if (isFieldWord(passage.word(index))) {
            return true;
        }
        if (passage.isInitial(index) && passage.word(index).capitalised()) {
            return true;
        }
        // A middle name or a nickname: perhaps hers, perhaps a relative's.
        interrupted = true;
        return passage.looksLikeName(index)
                && !passage.gapAfter(index).contains(",")
                && !passage.gapAfter(index - 1).contains(",");
    }

    private Clue judge() {
        if (!isSpelledRight() || isOtherSex()) {
            return Clue.NEAR_SPELLING;
        }
        if (interrupted
                || runsOn()
                || straddlesTwoNames()
                || isAnotherWord()
                || isReordered()
                || Lookalikes.namesSomethingElse(passage, first, last)) {
            return Clue.LONGER_NAME;
        }
        return readsAsProse() || Lookalikes.opensQuestion(passage, first, last) ? Clue.ORDINARY_WORDS : Clue.FULL_NAME;
    }

    private boolean isOtherSex() {
        int surname = name.size() - 1;
        return likeness[surname] != Name.Likeness.SAME
                && Lookalikes.isOtherSex(name, passage, first, passage.word(wordOfPart[surname]));
    }

    /** Surnames may come first, or all run backwards. But José María Ruiz Gil is not María José Gil Ruiz, nor Thomas Martin Martin Thomas. */
    private boolean isReordered() {
        long stepsBack = IntStream.range(1, name.size())
                .filter(part -> wordOfPart[part] < wordOfPart[part - 1])
                .count();
        if (name.size() == 2) {
            return stepsBack == 1
                    && passage.gapAfter(first).equals(" ")
                    && passage.isEnglish()
                    && name.parts().stream().allMatch(part -> Lexicon.isGivenName(part.plain()));
        }
        boolean rotated = stepsBack == 1 && wordOfPart[name.size() - 1] <= wordOfPart[0];
        return stepsBack > 0 && !rotated && stepsBack < name.size() - 1;
    }

    /** Lina is not Li Na, nor the town of Annaberg Anna Berg. A login such as annaberg is. */
    private boolean isAnotherWord() {
        Word word = passage.word(first);
        String rest = passage.folded().written(word.start() + 1, word.end());
        return first == last
                && ((word.capitalised() && rest.equals(rest.toLowerCase(Locale.ROOT)))
                        || Lexicon.isName(word.plain())
                        || Lexicon.isOrdinary(word.plain()));
    }

    /** "Please mark price as final" does not name Mark Price, but the slug mark-price does. */
    private boolean readsAsProse() {
        List<Word> words = passage.words().subList(first, last + 1);
        return passage.words().size() > words.size()
                && passage.gapAfter(first).contains(" ")
                && !passage.word(last).capitalised()
                && (!passage.word(first).capitalised() || passage.startsSentence(first))
                && words.stream().allMatch(word -> Lexicon.isOrdinary(word.plain()));
    }

    private boolean isSpelledRight() {
        List<Name.Likeness> all = List.of(likeness);
        List<Name.Likeness> altered =
                all.stream().filter(one -> one != Name.Likeness.SAME).toList();
        if (altered.isEmpty() || altered.contains(Name.Likeness.NEAR)) {
            return altered.isEmpty();
        }
        List<Word> words = passage.words().subList(first, last + 1);
        boolean foreign = !passage.isEnglish() && passage.words().size() > words.size();
        if (altered.size() > 1) {
            return foreign || words.stream().anyMatch(word -> Spellings.hasTellingEnding(word.plain()));
        }
        int part = all.indexOf(altered.get(0));
        String word = passage.word(wordOfPart[part]).plain();
        if (altered.get(0) != Name.Likeness.DECLINED) {
            return foreign && wordOfPart[part] == last && !Lexicon.isName(word);
        }
        // A woman's foreign surname is not declined. But Daniela Novak is not Daniel Novak, nor Ivanova Ivanov.
        return foreign
                && (part == 0
                        ? name.given().plain().endsWith("a")
                                && FEMININE_CASE.matcher(word).matches()
                        : Spellings.hasTellingEnding(word));
    }

    /** Berg-Meyer, Marie-Anna and Mary Anna Berg, but not the slug anna-berg-cv. */
    private boolean runsOn() {
        if (passage.endsMailbox(last) && !passage.gapAfter(last).startsWith("@")) {
            // A number in an address is how a second holder of a name is told from the first.
            return true;
        }
        if (first == last
                || (!passage.gapAfter(first).isBlank()
                        && !passage.gapAfter(last - 1).isBlank())) {
            return false;
        }
        return (passage.gapAfter(last).equals("-") && passage.looksLikeName(last + 1))
                || (passage.gapAfter(first - 1).equals("-") && passage.looksLikeName(first - 1))
                || (passage.gapAfter(first - 1).equals(" ") && isFurtherName(first - 1, Lexicon::isGivenName))
                || (passage.gapAfter(last).equals(" ")
                        && isFurtherName(last + 1, word -> Lexicon.isName(word) && !Lexicon.isGivenName(word)));
    }

    private boolean isFurtherName(int index, Predicate<String> known) {
        Word word = passage.word(index);
        return word.capitalised()
                && known.test(word.plain())
                && !Lexicon.isOrdinary(word.plain())
                && passage.isEnglish();
    }

    /** "Tom Berg, Anna Lind" names two other people, and so does "Ask Anna. Berg knows." */
    private boolean straddlesTwoNames() {
        String gap = passage.gapAfter(first);
        if (last != first + 1 || gap.equals(" ")) {
            return false;
        }
        boolean listed = gap.contains(",") || gap.contains(";") || gap.contains("\n") || gap.contains("/");
        boolean surnameFirst = wordOfPart[0] == last;
        boolean givenNameBefore = passage.gapAfter(first - 1).equals(" ")
                && passage.looksLikeName(first - 1)
                && (passage.isEnglish()
                        || Lexicon.isGivenName(passage.word(first - 1).plain()));
        boolean surnameAfter = passage.gapAfter(last).equals(" ") && passage.looksLikeName(last + 1);
        return gap.startsWith(". ") || (listed && (givenNameBefore || (surnameFirst && surnameAfter)));
    }
}
