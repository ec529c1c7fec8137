package dev.memwarden.engine.corrections;

import static dev.memwarden.engine.corrections.Patterns.is;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Two clauses side by side: the words that they share, the values that compete, and what is left of each. */
final class Alignment {
    /** What is said of several people at once, so that another name is another fact. */
    private static final Pattern PERSONAL =
            Cues.words("lives?|works?|likes?|loves?|prefers?|knows?|speaks?|allergic|holiday|vacation"
                    + "|leave|sick|away|joined|uses|has|wants?|moved|married|is an?|remote");

    private static final Pattern ACTS = Pattern.compile(
            " (?:has |have |now )?(?:(?:\\p{L}+ed|cut|set|put) (?:the|our|my|all|us)|wants?|asked|decided|agreed|insists?)\\b");

    final Clause earlier;
    final Clause later;
    final List<Word> old;
    final List<Word> fresh;
    final List<Word> oldValues;
    final List<Word> newValues;
    final List<Word> oldRest;
    final List<Word> newRest;
    final Set<String> shared;

    Alignment(Clause earlier, Clause later) {
        this.earlier = earlier;
        this.later = later;
        old = where(
                earlier.words(),
                word -> !word.former()
                        || (!word.isValue() && !earlier.tellsOfAnEnd())
                        || (!word.isValue() && hasSuccessor(earlier)));
        fresh = where(later.words(), word -> !word.former() || !word.isValue());
        List<Word> oldOnly = where(old, word -> !has(fresh, word));
        List<Word> newOnly = where(fresh, word -> !has(old, word));
        List<Word> was = candidates(oldOnly, old, fresh);
        List<Word> is = candidates(where(newOnly, word -> !isActor(word)), fresh, old);
        oldValues = where(was, word -> is.stream().anyMatch(other -> compete(word, other)));
        newValues = where(is, word -> was.stream().anyMatch(other -> compete(other, word)));
        oldRest = where(oldOnly, word -> isRest(word, oldValues, later.words()));
        newRest = where(newOnly, word -> isRest(word, newValues, old) && !isActor(word) && !isOccasion(word));
        shared = Stream.concat(
                        where(fresh, word -> has(old, word) || implies(old, word)).stream(),
                        where(old, word -> implies(later.words(), word)).stream())
                .filter(word -> !word.isAmountOrDay() && !word.kind().equals(Word.STATUS))
                .map(Word::term)
                .collect(Collectors.toSet());
    }

    /**
     * The words that could be the value. A name is none if it is what was changed into something ("rewrote the CLI in
     * Rust"), ends a phrase that the other clause has without it ("the billing service README"), owns a value of a known
     * kind ("Android is on Kotlin"), or is what a number counts.
     */
    private static List<Word> candidates(List<Word> own, List<Word> clause, List<Word> other) {
        return where(own, word -> {
            int at = clause.indexOf(word);
            boolean changedInto = word.isWhatChanged()
                    && clause.subList(at, clause.size()).stream()
                            .anyMatch(next -> next.isValue() && is(next.after(), "to|in|into"));
            boolean part = word.isWhatChanged()
                    && clause.subList(0, at).stream()
                            .anyMatch(before -> before.phrase() == word.phrase() && has(other, before));
            boolean owner = word.leading()
                    && own.stream()
                            .anyMatch(value -> value.isListed()
                                    && !value.leading()
                                    && other.stream().anyMatch(was -> was.kind().equals(value.kind())));
            boolean unit = word.kind().equals(Word.RARE)
                    && at > 0
                    && clause.get(at - 1).kind().equals(Word.COUNT);
            return !is(word.kind(), "name|rare") || !(changedInto || part || owner || unit);
        });
    }

    boolean areOfDifferentThings() {
        boolean excluded = oldRest.stream()
                .anyMatch(word ->
                        newRest.stream().anyMatch(other -> Vocabulary.excludeEachOther(word.term(), other.term())));
        boolean someoneElse = Stream.concat(oldRest.stream(), newRest.stream())
                .anyMatch(word -> word.leading() && Vocabulary.isSomeoneElse(word.term()));
        List<Word> oldNames = where(oldValues, word -> word.leading() && !word.isAmountOrDay());
        List<Word> newNames = where(newValues, word -> word.leading() && !word.isAmountOrDay());
        // "Anna's extension is 12" and "Ben's extension is 14" differ twice.
        boolean twoOwners = !oldNames.isEmpty()
                && !newNames.isEmpty()
                && later.words().stream().noneMatch(word -> word.former() && has(old, word))
                && ((oldNames.size() < oldValues.size() && newNames.size() < newValues.size())
                        || newNames.stream().anyMatch(Word::possessive)
                        || (PERSONAL.matcher(earlier.text()).find()
                                && PERSONAL.matcher(later.text()).find()));
        // "We lint Python with flake8" and "we lint TypeScript with Biome".
        boolean twoLanguages = Stream.of(oldValues, newValues)
                .allMatch(values -> values.size() > 1
                        && values.get(0).kind().equals("#language")
                        && values.get(1).isListed());
        return excluded || someoneElse || twoOwners || twoLanguages;
    }

    /** "10 mg of lisinopril" and "500 mg of metformin", or port 5433 and version 17. */
    boolean differTwice() {
        boolean nameAndNumber = Stream.of(oldValues, newValues)
                .allMatch(values -> values.stream().anyMatch(word -> is(word.kind(), "count|number|size|money"))
                        && values.stream().anyMatch(word -> is(word.kind(), "name|rare")));
        List<Word> numbers =
                where(Stream.concat(oldValues.stream(), newValues.stream()).toList(), Word::isAmount);
        boolean onePort = has(oldRest, "port") != has(newRest, "port")
                && numbers.stream().anyMatch(word -> !is(word.term(), "\\d{4,5}|80|443"));
        return nameAndNumber || onePort;
    }

    /** "Uploads are scanned with ClamAV now" says something new of them, and not where they are stored. */
    boolean saysSomethingElse() {
        return later.cue() == Clause.Cue.WEAK
                && oldValues.stream().anyMatch(word -> word.isDistinctive() && !word.isAmount())
                && !newValues.isEmpty()
                && newValues.stream().allMatch(word -> word.kind().equals(Word.NAME) && !word.leading())
                && newRest.stream()
                        .anyMatch(word ->
                                word.phrase() == newValues.get(0).phrase() - 1 && (!word.leading() || word.isValue()));
    }

    /** "The gateway port" and "Redis listens on port…" each name an owner that the other lacks. */
    boolean differInQualifier() {
        return where(newRest, word -> !word.former()).stream()
                        .anyMatch(word -> isBeside(word, fresh, false)
                                || word.after().equals("for")
                                || word.leading()
                                || word.isWhatChanged())
                && oldRest.stream().anyMatch(this::narrowsOld);
    }

    boolean narrowsOld(Word word) {
        return word.leading() || isBeside(word, old, false) || word.after().equals("for");
    }

    /** In "Legal shortened the window" the first word only tells who did it. */
    private boolean isActor(Word word) {
        int at = later.text().indexOf(word.written());
        return word.leading()
                && at >= 0
                && ACTS.matcher(later.text().substring(at + word.written().length()))
                        .lookingAt();
    }

    /** "We agreed in the retro to raise the limit" is not about the retro. */
    private boolean isOccasion(Word word) {
        return !word.leading()
                && is(word.after(), "in|at|on|with")
                && fresh.subList(fresh.indexOf(word), fresh.size()).stream()
                        .anyMatch(next -> Cues.INFINITIVES.contains(next.after()));
    }

    /** Whether it stands in one phrase with a shared word: after it, as its head, or before it. */
    boolean isBeside(Word word, List<Word> clause, boolean after) {
        int at = clause.indexOf(word);
        return word.phrase() >= 0
                && (after ? clause.subList(0, at) : clause.subList(at, clause.size()))
                        .stream().anyMatch(other -> other.phrase() == word.phrase() && shared.contains(other.term()));
    }

    static boolean counts(Word value, List<Word> rest) {
        return is(value.kind(), "number|count") && rest.stream().anyMatch(word -> word.phrase() == value.phrase());
    }

    /** Jargon is a value only after the verb, or "standup" would compete with every name. */
    private static boolean compete(Word was, Word is) {
        boolean jargon = Stream.of(was, is).anyMatch(word -> word.kind().equals(Word.RARE) && word.leading());
        return was.rivals(is)
                && (!jargon || (was.kind().equals(is.kind()) && was.leading() == is.leading()))
                && !isDoerAndThing(was, is)
                && !isDoerAndThing(is, was);
    }

    /** "Marek does the reviews" and "reviews happen in Gerrit". */
    private static boolean isDoerAndThing(Word doer, Word thing) {
        return doer.leading()
                && doer.kind().equals(Word.NAME)
                && !doer.isAThing()
                && !thing.leading()
                && thing.isAThing()
                && !thing.isListed();
    }

    static boolean hasSuccessor(Clause clause) {
        return clause.words().stream().anyMatch(word -> !word.former() && word.isValue());
    }

    private static boolean isRest(Word word, List<Word> values, List<Word> otherClause) {
        return !values.contains(word)
                && !word.isVague()
                && !is(word.after(), "after|since")
                && !implies(otherClause, word)
                && !(word.isAmountOrDay() && !values.isEmpty());
    }

    static boolean implies(List<Word> words, Word subject) {
        return words.stream().anyMatch(word -> Vocabulary.implied(word.kind()).contains(subject.term()));
    }

    static boolean has(List<Word> words, Word wanted) {
        return has(words, wanted.term());
    }

    static boolean has(List<Word> words, String term) {
        return words.stream().anyMatch(word -> Word.areOne(word.term(), term));
    }

    static List<Word> where(List<Word> words, Predicate<Word> test) {
        return words.stream().filter(test).toList();
    }

    static Set<String> terms(List<Word> words) {
        return words.stream().map(Word::term).collect(Collectors.toSet());
    }
}
