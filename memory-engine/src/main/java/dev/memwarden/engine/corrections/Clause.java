package dev.memwarden.engine.corrections;

import static dev.memwarden.engine.corrections.Patterns.is;

import dev.memwarden.engine.index.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A part of a sentence that says one thing, and so can be ended by itself. Its cues are read when first needed. */
public final class Clause {
    /** How plainly a clause says that something has changed. */
    enum Cue {
        NONE,
        /** "Now", or a change in the words before it. */
        WEAK,
        /** "Instead", "switched", "no longer". */
        STRONG
    }

    /** @param ends whether it tells of an end, where others only set one value against another */
    private record Reading(List<Word> words, Cue cue, boolean ends, boolean stated) {}

    private static final Pattern REASON =
            Pattern.compile("(?i)^\\W*(?:because|since|which|as|cause|that(?! is|'s))\\b(?! of)");
    private static final Pattern REFERS_BACK = Pattern.compile(
            "(?i)^\\W*(?:(?:and|but|so|now)\\W+)*(?:it|its|they|that|this)\\b|\\b(?:make|set|\\w+ed) (?:it|that|them)\\b");
    private static final Pattern FIRST_PERSON = Pattern.compile("\\b(?:[Ii]|[Mm]y|me)\\b");

    private final String text;
    private final String sentence;
    private final int start;
    private final List<Word> plain;
    private final Set<String> terms;
    private final @Nullable Clause previous;
    private @Nullable Reading reading;
    private @Nullable List<Integer> lifeEvents;
    private @Nullable Boolean passing;

    /** @param previous the clause before it, from which it may take its subject and its cue */
    Clause(String text, String sentence, int start, @Nullable Clause previous) {
        this.text = text;
        this.sentence = sentence;
        this.start = start;
        this.previous = previous;
        plain = Words.of(text, new BitSet());
        terms = plain.stream().map(Word::term).collect(Collectors.toSet());
    }

    /** Its place in the text that it was read from. */
    public int start() {
        return start;
    }

    public int end() {
        return start + text.length();
    }

    public String text() {
        return text;
    }

    /** Whether its writer asserts it, and does not ask, suppose or report it. */
    public boolean isStated() {
        return reading().stated;
    }

    public boolean announcesChange() {
        return reading().cue != Cue.NONE;
    }

    public boolean isALifeEvent() {
        return LifeEvents.tellsOfOne(text);
    }

    /** Whether its own wording could end something. */
    public boolean mayCorrect() {
        return isStated() && (announcesChange() || isALifeEvent());
    }

    /** Whether it states a value of what a question is about, in the question's words or their synonyms. */
    public boolean answers(Clause question) {
        List<Word> asked =
                question.plain.stream().filter(word -> !word.isVague()).toList();
        long named = asked.stream()
                .filter(word -> plain.stream()
                        .anyMatch(own -> own.term().equals(word.term())
                                || Vocabulary.implied(own.kind()).contains(word.term())))
                .count();
        return ((named > 0 && 2 * named >= asked.size() && givesAValue()) || LifeEvents.areAskedAbout(this, question))
                && isStated()
                && !isRequest();
    }

    /** Whether it has no word of its own, as "Got it" has none. */
    public boolean isEmpty() {
        return plain.isEmpty();
    }

    /** Whether it tells the agent to do something, and not how things are. */
    public boolean isRequest() {
        return Cues.isRequest(text);
    }

    /** Whether it makes sense only after what it answers. */
    public boolean isOnlyAValue() {
        return plain.stream().allMatch(word -> word.isValue() && !word.isListed()) && plain.size() < 3;
    }

    public boolean isFirstPerson() {
        return FIRST_PERSON.matcher(text).find();
    }

    /** Whether it gives a number, a day, a name or the like, of something that it names. */
    public boolean givesAValue() {
        return words().size() > 1
                ? words().stream().anyMatch(word -> word.isValue() && !is(word.kind(), "rare|#status"))
                : words().stream().anyMatch(Word::isDistinctive);
    }

    /** Whether it has a value and no subject, as "make it 60" has. */
    public boolean lacksASubject() {
        return !plain.isEmpty()
                && plain.stream().allMatch(word -> word.isValue() && !word.isListed())
                && words().size() == plain.size()
                && words().stream().anyMatch(word -> !word.former())
                && (plain.stream().allMatch(Word::isAmountOrDay) || plain.size() == 1);
    }

    /** Whether that clause has a value that one of these could replace. */
    public boolean rivals(Clause other) {
        for (Word word : plain) {
            for (int at = 0; word.isValue() && at < other.plain.size(); at++) {
                if (word.rivals(other.plain.get(at))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The same words as an answer to that clause, whose subject they take. */
    public Clause answering(Clause other) {
        return new Clause(text, sentence, start, other);
    }

    /** The index terms by which to look for other statements on its subject. */
    public Set<String> searchTerms() {
        Set<String> terms = new LinkedHashSet<>();
        for (Word word : plain) {
            Stream.of(
                            List.of(word.written()),
                            Vocabulary.spellings(word.term()),
                            word.isListed() ? Vocabulary.spellings(word.kind()) : List.<String>of(),
                            Vocabulary.implied(word.kind()))
                    .flatMap(List::stream)
                    .filter(spelling -> spelling.equals(word.written()) || !spelling.contains("_"))
                    .forEach(spelling -> terms.addAll(Terms.distinct(spelling)));
        }
        terms.addAll(LifeEvents.searchTerms(this));
        return terms;
    }

    /** Whether it could be about the same as that clause, which is much quicker to tell than whether it is. */
    public boolean touches(Clause earlier) {
        for (Word word : previous == null
                ? plain
                : Stream.concat(plain.stream(), previous.plain.stream()).toList()) {
            for (Word other : earlier.plain) {
                if (Word.areOne(word.term(), other.term())
                        || (word.isListed() && other.isListed() && word.rivals(other))
                        || word.resembles(other)
                        || Vocabulary.implied(word.kind()).contains(other.term())
                        || Vocabulary.implied(other.kind()).contains(word.term())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether it has two of that clause's own words, or one that means the same everywhere. Quicker still. */
    public boolean repeatsTheSubjectOf(Clause earlier) {
        int shared = 0;
        for (Word word : plain) {
            if (earlier.terms.contains(word.term()) && !word.isVague()) {
                shared += word.isDistinctive() ? 2 : 1;
            }
        }
        return shared >= 2;
    }

    List<Word> words() {
        return reading().words;
    }

    List<Integer> lifeEvents() {
        List<Integer> known = lifeEvents;
        if (known == null) {
            known = LifeEvents.thatEnd(text);
            lifeEvents = known;
        }
        return known;
    }

    /** "Thanks, Ada!" states nothing. */
    boolean isOnlyAName() {
        return plain.size() == 1
                && plain.get(0).kind().equals(Word.NAME)
                && plain.get(0).after().isEmpty()
                && lifeEvents().isEmpty();
    }

    Cue cue() {
        return reading().cue;
    }

    boolean tellsOfAnEnd() {
        return reading().ends;
    }

    boolean adds() {
        return Cues.adds(text);
    }

    boolean isPassing() {
        Boolean known = passing;
        if (known == null) {
            known = Cues.isPassing(sentence);
            passing = known;
        }
        return known;
    }

    /** Whether it denies what it names. "Not 8080" after a value denies only that. */
    boolean isNegative() {
        return words().stream().noneMatch(Word::former) && Cues.isNegative(text.replaceFirst("(?i)^\\W*no[,.!]", ""));
    }

    private Reading reading() {
        Reading known = reading;
        if (known == null) {
            known = read();
            reading = known;
        }
        return known;
    }

    private Reading read() {
        BitSet former = Cues.contrasted(text);
        BitSet ended = former.isEmpty() ? Cues.ended(text) : new BitSet();
        former.or(ended);
        List<Word> words = new ArrayList<>(former.isEmpty() ? plain : Words.of(text, former));
        boolean unnamed = plain.stream().allMatch(word -> word.isValue() || word.isVague());
        if (previous != null && Cues.endsWhatWasNamed(text)) {
            previous.plain.stream()
                    .filter(word -> word.isValue() && !word.kind().equals(Word.STATUS))
                    .limit(1)
                    .map(Word::givenUp)
                    .forEach(words::add);
        } else if (previous != null
                && (REFERS_BACK.matcher(text).find()
                        || (unnamed
                                && plain.stream().noneMatch(word -> word.isListed() || word.isJargonSubject())
                                && plain.size() < 3))) {
            previous.words().stream()
                    .filter(word -> !word.kind().equals(Word.STATUS) && !word.isAmountOrDay())
                    .filter(word -> !word.leading() || previous.plain.stream().noneMatch(Word::isWhatChanged))
                    .filter(word -> plain.stream().noneMatch(word::rivals)
                            || word.kind().equals(Word.RARE))
                    .map(Word::borrowed)
                    .forEach(words::add);
        }
        boolean stated = !Cues.isUnreal(sentence, text) && !Cues.isQuestion(text);
        return new Reading(
                words, stated ? cue(!ended.isEmpty(), !former.isEmpty()) : Cue.NONE, !ended.isEmpty(), stated);
    }

    private Cue cue(boolean ends, boolean contrasts) {
        if (REASON.matcher(text).find() && previous != null) {
            return Cue.NONE;
        }
        if (ends || Cues.isStrong(text)) {
            return Cue.STRONG;
        }
        boolean carried = previous != null
                && (previous.cue() == Cue.STRONG || (previous.cue() == Cue.WEAK && previous.sentence.equals(sentence)));
        if (carried && previous != null && previous.plain.isEmpty()) {
            return previous.cue();
        }
        return carried || contrasts || Cues.isWeak(text) ? Cue.WEAK : Cue.NONE;
    }
}
