package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.personal.pii.Lexicon;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiSpan;
import dev.memwarden.engine.personal.pii.PiiType;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Who is named in a subject's records. A name that one record shows is known in all, in any case. Not thread-safe. */
final class People {
    /**
     * What stands where in one text.
     *
     * @param subject the subject's names and identifiers
     * @param others other people's names
     * @param identifiers addresses, accounts and numbers whose owner is not known
     * @param special words that hint at health, belief and the like
     */
    record Marks(BitSet subject, BitSet others, BitSet identifiers, BitSet special, BitSet secrets) {}

    private static final int CUE_REACH = 40;
    private static final int SHORTEST_LEARNED = 4;
    private static final Pattern AND_OR_VERB =
            Pattern.compile("(?:'s| and \\p{Lu}| (?:is|was|has|had|saw|told|said|\\p{Ll}{2,}ed)\\b)");

    private final SubjectMatcher matcher;
    private final boolean nameless;
    private final Map<String, List<PiiSpan>> found = new HashMap<>();
    private final Set<String> ownNames = new HashSet<>();
    private final Set<String> othersNames = new HashSet<>();

    People(Subject subject) {
        matcher = new SubjectMatcher(subject);
        nameless = subject.names().isEmpty();
        subject.names().forEach(name -> ownNames.addAll(wordsOf(name)));
    }

    /** @param theirAccount whether the subject may be introducing themselves */
    void learn(String text, boolean theirAccount) {
        boolean theirWords = theirAccount
                && !PersonWords.PASTED.matcher(SubjectMatcher.fold(text)).find();
        for (PiiSpan span : spans(text)) {
            if (span.type() == PiiType.PERSON) {
                List<String> words = wordsOf(span.in(text));
                if (theirWords && isIntroduced(text, span)) {
                    ownNames.addAll(words);
                } else if (words.size() > 1 && !isNoun(text, span)) {
                    words.stream()
                            .filter(word -> word.length() >= SHORTEST_LEARNED && !Lexicon.isOrdinary(word))
                            .forEach(othersNames::add);
                }
            }
        }
    }

    /** @param mentions what the search took for the subject */
    Marks in(String text, List<Mention> mentions) {
        Marks marks = new Marks(new BitSet(), new BitSet(), new BitSet(), new BitSet(), new BitSet());
        mentions.forEach(mention -> marks.subject.set(mention.start(), mention.end()));
        matcher.findCertain(text).forEach(mention -> marks.subject.set(mention.start(), mention.end()));
        // A name before an amount looks like a street before its number. If the subject's did, so may their
        // neighbours'.
        boolean namesAsStreets = spans(text).stream()
                .anyMatch(span -> span.type() == PiiType.STREET_ADDRESS && holdsFullName(span.in(text)));
        for (PiiSpan span : spans(text)) {
            if (span.type() == PiiType.PERSON
                    || (span.type() == PiiType.STREET_ADDRESS
                            && (namesAsStreets || opensWithGivenName(span.in(text))))) {
                markName(text, span, marks);
            } else if (span.type() == PiiType.CREDENTIAL) {
                marks.secrets.set(span.start(), span.end());
            } else if (span.type().special()) {
                marks.special.set(span.start(), span.end());
            } else if (marks.subject.nextClearBit(span.start()) < span.end() - 1) {
                marks.identifiers.set(span.start(), span.end());
            }
        }
        markKnownNames(text, marks);
        PersonWords.HONOURED
                .matcher(text)
                .results()
                .filter(name -> marks.subject.get(name.start(), name.end()).isEmpty())
                .forEach(name -> marks.others.set(name.start(), name.end()));
        return marks;
    }

    /** A name that only shares a word with the subject's is someone else's. */
    private void markName(String text, PiiSpan span, Marks marks) {
        String name = span.in(text);
        Folded folded = Folded.of(name);
        boolean theirs = Word.split(folded).stream()
                .allMatch(word -> ownNames.contains(word.plain())
                        || (word.plain().length() == 1 && !word.unspaced() && name.length() > 3)
                        || Name.isTitle(word.plain())
                        || marks.subject.get(span.start()
                                + folded.mention(word.start(), word.end(), Clue.FULL_NAME)
                                        .start()));
        if (theirs) {
            marks.subject.set(span.start(), span.end());
        } else if (!isNoun(text, span) && !holdsFullName(name)) {
            marks.subject.clear(span.start(), span.end());
            marks.others.set(span.start(), span.end());
        }
    }

    private static boolean opensWithGivenName(String words) {
        return words.matches("\\p{L}+ \\p{L}+") && Lexicon.isGivenName(words.substring(0, words.indexOf(' ')));
    }

    /** The kinds of personal data that stand in the text outside those places. */
    Set<PiiType> kindsOutside(String text, BitSet gone) {
        return spans(text).stream()
                .filter(span -> !gone.get(span.start()))
                .map(PiiSpan::type)
                .collect(Collectors.toSet());
    }

    private boolean holdsFullName(String name) {
        return !matcher.findCertain(name).isEmpty();
    }

    /** Names that the finder passed over here, but that another record or the list of given names shows. */
    private void markKnownNames(String text, Marks marks) {
        Passage passage = new Passage(Folded.of(text));
        for (int at = 0; at < passage.words().size(); at++) {
            Word word = passage.word(at);
            Mention place = passage.mention(at, at, Clue.FULL_NAME);
            boolean taken = marks.subject.get(place.start()) || marks.identifiers.get(place.start());
            if (!taken
                    && !ownNames.contains(word.plain())
                    && (othersNames.contains(word.plain()) || isGivenName(passage, at, text, place))) {
                boolean surname = passage.gapAfter(at).equals(" ") && passage.looksLikeName(at + 1);
                marks.others.set(
                        place.start(),
                        passage.mention(at, surname ? at + 1 : at, Clue.FULL_NAME)
                                .end());
            }
        }
    }

    /** "Will" and "Mark" are names where something is said of them. */
    private static boolean isGivenName(Passage passage, int at, String text, Mention place) {
        Word word = passage.word(at);
        if (!Lexicon.isGivenName(word.plain()) || Lexicon.isPlaceOrThing(word.plain())) {
            return false;
        }
        boolean saidOf =
                AND_OR_VERB.matcher(text).region(place.end(), text.length()).lookingAt();
        String before = before(text, place.start());
        return (word.capitalised()
                        ? saidOf || !Lexicon.isOrdinary(word.plain())
                        : saidOf && !Lexicon.isOrdinary(word.plain()))
                && !PersonWords.DETERMINER.matcher(before).find()
                && !PersonWords.NO_PERSON_FOLLOWS.matcher(before).find();
    }

    private boolean isIntroduced(String text, PiiSpan name) {
        String before = before(text, name.start());
        return !text.startsWith("'s", name.end())
                && !text.startsWith("’s", name.end())
                && (PersonWords.OTHER_NAME.matcher(before).find()
                        || (nameless && PersonWords.OWN_NAME.matcher(before).find()));
    }

    private static boolean isNoun(String text, PiiSpan span) {
        List<String> words = wordsOf(span.in(text));
        String before = before(text, span.start());
        String onward =
                SubjectMatcher.fold(text.substring(span.start(), Math.min(text.length(), span.start() + CUE_REACH)));
        return (words.size() == 1
                        && (PersonWords.NO_PERSON_FOLLOWS.matcher(before).find()
                                || (!Lexicon.isName(words.get(0))
                                        && (PersonWords.FIRST_PERSON
                                                        .matcher(words.get(0))
                                                        .matches()
                                                || (Lexicon.isOrdinary(words.get(0))
                                                        && Character.isLowerCase(text.charAt(span.start())))))))
                || (words.stream().noneMatch(Lexicon::isName)
                        && (PersonWords.DETERMINER.matcher(before).find()
                                || PersonWords.DETERMINER
                                        .matcher(onward.replaceFirst("(?s) .*", " "))
                                        .find()
                                || (words.size() == 1
                                        && PersonWords.GERMAN_WORD
                                                .matcher(onward)
                                                .lookingAt())));
    }

    private List<PiiSpan> spans(String text) {
        // Fields are mostly ids and times, in which names need not be looked for.
        return found.computeIfAbsent(
                text,
                any -> text.length() < 100 && text.matches("\\S*\\d\\S*")
                        ? PiiFinder.find(text, EnumSet.range(PiiType.CREDENTIAL, PiiType.PHONE_NUMBER))
                        : PiiFinder.find(text));
    }

    static String before(String text, int index) {
        return SubjectMatcher.fold(text.substring(Math.max(0, index - CUE_REACH), index));
    }

    private static List<String> wordsOf(String name) {
        return Word.split(Folded.of(name)).stream().map(Word::plain).toList();
    }
}
