package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.pii.Lexicon;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds one name that is written with spaces: whole, abbreviated or in part. */
final class NameMatcher {
    private static final Pattern AFTER_INITIAL = Pattern.compile("\\.? ?|[_-]|\\.-");
    private static final int SHORTEST_TELLING_WORD = 6;
    private static final Set<String> AFTER_A_VERB = SmallWords.words(
            "i you he she it we they me him her us them the this that these those there a an my your our all be do");

    private final Name name;
    private final List<Name> allNames;
    private final Set<Clue> doubted;
    private final Set<String> logins;
    private final boolean latin;
    private final String firstLetters;
    private final String lastLetters;

    /**
     * @param allNames this name, and the subject's others
     * @param doubted receives the clues that other people in the text would share
     */
    NameMatcher(Name name, List<Name> allNames, Set<Clue> doubted) {
        this.name = name;
        this.allNames = allNames;
        this.doubted = doubted;
        logins = name.logins();
        latin = name.parts().stream()
                .allMatch(part -> !part.romanised() && part.plain().charAt(0) < 128);
        firstLetters =
                name.parts().stream().map(part -> part.plain().substring(0, 1)).collect(Collectors.joining());
        lastLetters = name.parts().stream()
                .map(part -> part.plain().substring(part.plain().length() - 1))
                .collect(Collectors.joining());
    }

    void find(Passage passage, List<Mention> found) {
        for (int at = 0; at < passage.words().size(); at++) {
            Word word = passage.word(at);
            if (isUnlike(word)) {
                continue;
            }
            int part = closestPart(word);
            Optional<FullNames.Reading> whole = name.size() > 1
                            && (part >= 0 || mayJoinParts(word) || FullNames.splitPartAt(name, passage, at) >= 0)
                    ? FullNames.readAt(name, passage, at)
                    : Optional.empty();
            if (whole.isPresent()) {
                found.add(passage.mention(at, whole.get().last(), whole.get().clue()));
                // A doubtful reading may overlap a sure one: "Tom Berg, Anna Berg".
                at = whole.get().clue().certain() ? whole.get().last() : at;
            } else if (part >= 0) {
                findPart(passage, at, part, found);
            } else if (isInitials(passage, at)) {
                found.add(passage.mention(at, at + 1, Clue.INITIALS));
            } else if (isLogin(word)) {
                found.add(passage.mention(at, at, Clue.SURNAME));
            }
        }
    }

    /** Spares most words the comparing: one slip leaves the first or the last letter, except between scripts. */
    private boolean isUnlike(Word word) {
        String plain = word.plain();
        return latin
                && !word.romanised()
                && firstLetters.indexOf(plain.charAt(0)) < 0
                && lastLetters.indexOf(plain.charAt(plain.length() - 1)) < 0;
    }

    private int closestPart(Word word) {
        int best = -1;
        Name.Likeness closest = Name.Likeness.NONE;
        for (int part = 0; part < name.size(); part++) {
            Name.Likeness likeness = name.likeness(part, word);
            if (likeness.compareTo(closest) < 0) {
                best = part;
                closest = likeness;
            }
        }
        return best;
    }

    private boolean mayJoinParts(Word word) {
        for (Word part : name.parts()) {
            if (word.plain().startsWith(part.plain()) || word.spelledOut().startsWith(part.spelledOut())) {
                return true;
            }
        }
        return false;
    }

    private void findPart(Passage passage, int at, int part, List<Mention> found) {
        Word word = passage.word(at);
        Name.Likeness likeness = name.likeness(part, word);
        boolean same = likeness == Name.Likeness.SAME;
        boolean surname = part > 0 && part == name.size() - 1;
        if (same && surname && findWithInitial(passage, at, found)) {
            return;
        }
        boolean ordinary = Lexicon.isOrdinary(word.plain());
        if (!name.isTelling(part) || (ordinary && !(same && word.capitalised()))) {
            return;
        }
        if ((!same && !isTellingVariant(passage, at, part, likeness)) || (ordinary && isVerb(passage, at))) {
            return;
        }
        Clue clue = clueOfPart(passage, at, part);
        found.add(passage.mention(
                at, at, same || clue == Clue.GIVEN_NAME || clue == Clue.SHARED_NAME_PART ? clue : Clue.NEAR_SPELLING));
    }

    /** Many write names in lower case. In English a longer word is another name, and anywhere a short one may be anything. */
    private boolean isTellingVariant(Passage passage, int at, int part, Name.Likeness likeness) {
        Word word = passage.word(at);
        int length = word.plain().length();
        if (likeness != Name.Likeness.NEAR) {
            return word.capitalised() || (length >= SHORTEST_TELLING_WORD && !passage.isEnglish());
        }
        String own = name.parts().get(part).plain();
        return (Spellings.near(own, word.plain()) || !Spellings.lengthens(own, word.plain()))
                ? length >= SHORTEST_TELLING_WORD + (word.capitalised() ? 0 : 2)
                : !passage.isEnglish();
    }

    /** "Will you come?" and "Mark it as done" name nobody. */
    private static boolean isVerb(Passage passage, int at) {
        return passage.startsSentence(at)
                && passage.gapAfter(at).equals(" ")
                && AFTER_A_VERB.contains(passage.word(at + 1).plain());
    }

    private Clue clueOfPart(Passage passage, int at, int part) {
        boolean nameBefore = passage.gapAfter(at - 1).equals(" ") && passage.looksLikeName(at - 1);
        boolean nameAfter = passage.gapAfter(at).equals(" ") && passage.looksLikeName(at + 1);
        String word = passage.word(at).plain();
        if (name.size() == 1) {
            boolean distinctive = allNames.stream().allMatch(one -> one.size() == 1)
                    && !Lexicon.isName(word)
                    && !Lexicon.isOrdinary(word);
            return nameBefore || nameAfter ? Clue.SHARED_NAME_PART : distinctive ? Clue.FULL_NAME : Clue.GIVEN_NAME;
        }
        if (part == 0) {
            return nameAfter && closestPart(passage.word(at + 1)) < 0 ? Clue.SHARED_NAME_PART : Clue.GIVEN_NAME;
        }
        if (nameBefore && closestPart(passage.word(at - 1)) < 0) {
            if (sharesInitial(passage, at - 1)) {
                doubted.add(Clue.INITIAL_AND_SURNAME);
            }
            return Clue.SHARED_NAME_PART;
        }
        return Clue.SURNAME;
    }

    /** Whether the word is someone else's given name that would be abbreviated as the subject's is. */
    private boolean sharesInitial(Passage passage, int at) {
        Word word = passage.word(at);
        return word.plain().charAt(0) == name.given().plain().charAt(0)
                && (Lexicon.isGivenName(word.plain()) || !passage.startsSentence(at))
                && allNames.stream().flatMap(one -> one.parts().stream()).noneMatch(word::same);
    }

    /** "A. Berg",  "A. M. van Berg" and "Berg, A.", where the word at this index is the last of the surname. */
    private boolean findWithInitial(Passage passage, int at, List<Mention> found) {
        int start = at;
        int part = name.size() - 1;
        while (part > 1 && passage.has(start - 1) && name.parts().get(part - 1).same(passage.word(start - 1))) {
            start--;
            part--;
        }
        if (passage.endsMailbox(at)
                || (part > 1
                        && name.isTelling(part - 1)
                        && !Lexicon.isGivenName(name.parts().get(part - 1).plain()))) {
            // Someone's login, or only half of a double surname.
            return false;
        }
        int first = start;
        while (start - first < 3 && isInitialBefore(passage, first - 1)) {
            first--;
        }
        boolean runsOn = passage.gapAfter(at).equals("-") && passage.looksLikeName(at + 1);
        if (first < start && isGivenInitial(passage, first) && !runsOn) {
            found.add(passage.mention(first, at, Clue.INITIAL_AND_SURNAME));
            return true;
        }
        boolean listed =
                passage.gapAfter(at).matches(",? ?") && isGivenInitial(passage, at + 1) && passage.isDotted(at + 1);
        boolean ofOthers = first < start
                || (passage.gapAfter(at + 1).equals(". ") && passage.looksLikeName(at + 2))
                || (passage.gapAfter(start - 1).equals(" ") && passage.looksLikeName(start - 1));
        if (listed && !ofOthers) {
            found.add(passage.mention(start, at + 1, Clue.INITIAL_AND_SURNAME));
        }
        return listed && !ofOthers;
    }

    /** Without a full stop, "I" and "a" are words. */
    private static boolean isInitialBefore(Passage passage, int index) {
        if (!passage.isInitial(index)
                || !AFTER_INITIAL.matcher(passage.gapAfter(index)).matches()) {
            return false;
        }
        Word word = passage.word(index);
        char before = passage.folded().at(word.start() - 1);
        return before != '\''
                && !Character.isLetterOrDigit(before)
                && (passage.isDotted(index) || (word.capitalised() && !"ia".contains(word.plain())));
    }

    private boolean isGivenInitial(Passage passage, int index) {
        return passage.isInitial(index)
                && name.given().plain().startsWith(passage.word(index).plain());
    }

    private boolean isInitials(Passage passage, int at) {
        return passage.word(at).plain().length() == 1
                && name.size() > 1
                && passage.word(at).capitalised()
                && isGivenInitial(passage, at)
                && passage.isDotted(at)
                && passage.isInitial(at + 1)
                && passage.gapAfter(at).length() <= 2
                && name.surname().plain().startsWith(passage.word(at + 1).plain());
    }

    private boolean isLogin(Word word) {
        return logins.contains(word.plain()) && !Lexicon.isOrdinary(word.plain());
    }
}
