package dev.memwarden.engine.corrections;

import static dev.memwarden.engine.corrections.Alignment.counts;
import static dev.memwarden.engine.corrections.Alignment.has;
import static dev.memwarden.engine.corrections.Alignment.hasSuccessor;
import static dev.memwarden.engine.corrections.Alignment.terms;
import static dev.memwarden.engine.corrections.Alignment.where;
import static dev.memwarden.engine.corrections.Patterns.is;

import java.util.List;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.regex.Pattern;

/**
 * Weighs whether a later clause replaces an earlier one: it must announce a change, share the subject, and give another
 * value or name the old one. The weights are set on the tests' pairs and the benchmark's tuning scenarios.
 */
public final class Comparison {
    /** How far the embedder can move a score. */
    private static final double MEANING = 0.25;

    /** How much surer it must be where nothing announces a change. */
    private static final double UNANNOUNCED = 0.25;

    private static final Pattern WE_DID = Cues.words("we(?:'ve| have)? (?:made|put|picked|chose|\\w+ed)");

    private static final double UNRELATED = -0.6;

    private final Alignment pair;

    private Comparison(Alignment pair) {
        this.pair = pair;
    }

    /**
     * What the later clause does to the earlier.
     *
     * @param closeness how near the two are in meaning, from -1 for unrelated to 1 for one subject; asked only if it matters
     */
    public static Ruling of(Clause earlier, Clause later, DoubleSupplier closeness) {
        if (earlier.text().equalsIgnoreCase(later.text()) || earlier.isOnlyAName()) {
            return Ruling.NONE;
        }
        if (LifeEvents.ends(later, earlier) && later.isStated() && earlier.isStated()) {
            List<Word> names = where(earlier.words(), word -> word.kind().equals(Word.NAME));
            return new Ruling(later.isPassing() ? Ruling.DOUBT : Ruling.CERTAIN, names, Set.of());
        }
        // Reading the cues costs most, so it comes last.
        boolean comparable = later.touches(earlier)
                ? later.rivals(earlier) || later.announcesChange()
                : later.rivals(earlier) && closeness.getAsDouble() >= UNRELATED && later.announcesChange();
        return comparable && later.isStated() && earlier.isStated()
                ? new Comparison(new Alignment(earlier, later)).ruling(closeness)
                : Ruling.NONE;
    }

    private Ruling ruling(DoubleSupplier closeness) {
        if (pair.areOfDifferentThings()) {
            return Ruling.NONE;
        }
        List<Word> named = where(pair.later.words(), word -> word.former() && has(pair.old, word));
        double score = pair.later.announcesChange() && !named.isEmpty() ? NamedValue.score(pair, named) : 0;
        boolean byName = score >= Ruling.ENDS;
        if (!byName) {
            double bySubject = pair.later.announcesChange() ? bySubject(closeness) : byRepetition(closeness);
            // It names the old value, and still did not end it: so it is about something else that has that value.
            boolean elsewhere = named.stream().anyMatch(Word::isListed);
            score = Math.max(score, elsewhere ? Math.min(bySubject, Ruling.DOUBT) : bySubject);
        }
        if (pair.later.isPassing() || (!byName && (pair.later.adds() || isOneMore()))) {
            score = Math.min(score, Ruling.DOUBT);
        }
        return new Ruling(
                score,
                byName ? where(named, Word::isValue) : pair.oldValues,
                byName ? Set.of() : terms(where(pair.oldRest, pair::narrowsOld)));
    }

    private boolean isOneMore() {
        return pair.later.cue() != Clause.Cue.STRONG
                && Cues.allowsMany(pair.later.text())
                && pair.newValues.stream().noneMatch(Word::isAmountOrDay);
    }

    /** The later clause says what holds now, of what may be the same subject. */
    private double bySubject(DoubleSupplier closeness) {
        boolean sameKind = pair.oldValues.stream()
                .anyMatch(word -> word.isListed()
                        && !word.kind().equals(Word.STATUS)
                        && pair.newValues.stream().anyMatch(other -> other.isListed() && other.rivals(word)));
        boolean sameUnit = pair.oldValues.stream()
                .anyMatch(word -> is(word.kind(), "size|money|percent|duration|version|code")
                        && pair.newValues.stream()
                                .anyMatch(other -> other.kind().equals(word.kind())));
        double common = pair.shared.stream()
                .mapToDouble(term -> Vocabulary.isVague(term) ? 0.5 : 1)
                .sum();
        boolean alike =
                pair.oldValues.stream().anyMatch(word -> pair.newValues.stream().anyMatch(word::resembles));
        double evidence = common + (sameKind || alike ? 1 : 0);
        boolean flips = pair.earlier.isNegative() != pair.later.isNegative();
        boolean namesAnother = pair.later.words().stream()
                        .anyMatch(word -> word.former() && !is(word.kind(), "|rare") && !has(pair.old, word))
                && pair.later.words().stream()
                        .noneMatch(word -> word.former() && word.isValue() && has(pair.old, word));
        // "From 20 to 30" may follow a change from 10 that was never told.
        boolean couldFollow = hasSuccessor(pair.later)
                && pair.later.words().stream()
                        .anyMatch(word -> word.former()
                                && pair.oldValues.stream()
                                        .anyMatch(value -> value.kind().equals(word.kind())));
        if (flips || pair.earlier.isNegative()) {
            boolean same = flips
                    && common >= 1
                    && pair.oldValues.isEmpty()
                    && (pair.oldRest.size() + pair.newRest.size()) * 2 <= common;
            return same ? 1 : common >= 2 ? Ruling.DOUBT : 0;
        }
        if (evidence == 0) {
            return byMeaningAlone(closeness);
        }
        double score = pair.newValues.isEmpty()
                ? withoutValues(common)
                : 0.5 * evidence / (evidence + pair.newRest.size())
                        + 0.2 * evidence / (evidence + pair.oldRest.size())
                        + (sameKind || sameUnit ? 0.38 : 0.3)
                        - (evidence < 1 && !(pair.oldRest.isEmpty() && pair.newRest.isEmpty()) ? 0.15 : 0);
        if (score == 0) {
            return 0;
        }
        score += 0.15 * Math.min(2, Math.max(0, evidence - 1))
                + (pair.later.cue() == Clause.Cue.STRONG ? 0.1 : 0)
                - penalties(common);
        if (Math.abs(score - Ruling.ENDS) < MEANING) {
            // Two names alone can put a correction far from what it ends, so distance counts for less.
            score += MEANING * Math.max(-0.5, closeness.getAsDouble());
        }
        return pair.differInQualifier()
                        || pair.differTwice()
                        || pair.saysSomethingElse()
                        || (namesAnother && !couldFollow)
                ? Math.min(score, Ruling.DOUBT)
                : score;
    }

    /** No number, name or known value is set against another, so the words that differ must stand in the same place. */
    private double withoutValues(double common) {
        List<Word> was = where(pair.oldRest, word -> !word.leading());
        List<Word> is = where(pair.newRest, word -> !word.leading() && !word.former());
        if (was.isEmpty()
                || is.isEmpty()
                || is.stream().anyMatch(word -> word.kind().equals(Word.STATUS))) {
            return 0;
        }
        if (was.stream().anyMatch(Word::isListed) && is.stream().anyMatch(Word::isListed)) {
            return 0;
        }
        // A person does many things.
        if (where(pair.old, word -> pair.shared.contains(word.term())).stream()
                .allMatch(word -> word.kind().equals(Word.NAME) && !word.isAThing())) {
            return 0;
        }
        boolean oldHasValue =
                was.stream().anyMatch(word -> word.isValue() && !word.kind().equals(Word.RARE));
        boolean samePlace = is.stream().anyMatch(word -> was.stream().anyMatch(word::standsLike));
        boolean sameSubject = pair.newRest.stream().noneMatch(Word::leading)
                && pair.oldRest.stream().noneMatch(Word::leading);
        boolean unlike =
                was.stream().anyMatch(Word::isAmountOrDay) != is.stream().anyMatch(Word::isAmountOrDay);
        return 0.3
                + (samePlace ? 0.2 : 0)
                + (sameSubject ? 0.15 : 0)
                - (unlike ? 0.4 : oldHasValue && !samePlace ? 0.1 : 0)
                + (samePlace
                                && !oldHasValue
                                && is.stream().anyMatch(word -> word.kind().equals(Word.NAME))
                        ? 0.1
                        : 0)
                - (common < 1 ? 0.15 : 0)
                - 0.05 * Math.max(0, is.size() - 3);
    }

    /** "We write the docs in Quarto now" after "the manual is made with Asciidoctor". */
    private double byMeaningAlone(DoubleSupplier closeness) {
        if (pair.newValues.isEmpty()
                || pair.newValues.stream().allMatch(word -> is(word.kind(), "rare|#status"))
                || pair.oldRest.size() > 3
                || pair.newRest.size() > 3) {
            return 0;
        }
        double near = closeness.getAsDouble();
        return near >= 0.3 ? Ruling.ENDS : near >= UNRELATED ? Ruling.DOUBT : 0;
    }

    /** With no word of a change, only another value of the same kind for the very same subject replaces it. */
    private double byRepetition(DoubleSupplier closeness) {
        if (pair.newValues.isEmpty()
                || pair.shared.isEmpty()
                || pair.differInQualifier()
                || pair.earlier.isNegative() != pair.later.isNegative()) {
            return 0;
        }
        boolean single = pair.newValues.stream()
                .anyMatch(word -> !word.leading()
                        && !is(word.kind(), "name|rare|#status")
                        && pair.oldValues.stream()
                                .anyMatch(other -> other.kind().equals(word.kind())));
        boolean stated = !pair.later.isRequest()
                && (Cues.isPresent(pair.later.text())
                        || WE_DID.matcher(pair.later.text()).find());
        boolean same = single
                && stated
                && pair.newRest.stream().noneMatch(Word::leading)
                && pair.newRest.size() + pair.oldRest.size() <= pair.shared.size()
                && pair.shared.stream().anyMatch(term -> !Vocabulary.isVague(term));
        if (same && bySubject(closeness) >= Ruling.ENDS + UNANNOUNCED) {
            return Ruling.ENDS;
        }
        return pair.oldRest.size() + pair.newRest.size() <= pair.shared.size() ? Ruling.DOUBT : 0;
    }

    private double penalties(double common) {
        boolean otherAttribute = pair.newRest.stream().anyMatch(word -> pair.isBeside(word, pair.fresh, true));
        boolean narrower = pair.newRest.stream()
                .anyMatch(word ->
                        pair.isBeside(word, pair.fresh, false) || (word.after().equals("for") && word.leading()));
        boolean otherCount = pair.newValues.stream().anyMatch(value -> counts(value, pair.newRest))
                && pair.oldValues.stream()
                        .anyMatch(value -> counts(value, pair.oldRest)
                                || (!value.kind().equals(Word.COUNT)
                                        && is(value.term(), "\\d{4,}")
                                        && pair.newValues.stream()
                                                .allMatch(other -> other.term().length() < 3)));
        return (otherAttribute
                        ? (pair.oldRest.isEmpty()
                                        && !pair.newValues.isEmpty()
                                        && pair.newValues
                                                .get(0)
                                                .kind()
                                                .equals(pair.oldValues.get(0).kind())
                                ? 0.2
                                : 0.45)
                        : 0)
                + (narrower ? 0.2 : 0)
                + (otherCount ? 0.3 : 0)
                + (pair.oldRest.stream().anyMatch(word -> pair.isBeside(word, pair.old, true)) ? 0.2 : 0)
                + (pair.oldRest.stream().anyMatch(word -> pair.isBeside(word, pair.old, false)) ? 0.1 : 0)
                + (common == 0 && !pair.oldRest.isEmpty() && !pair.newRest.isEmpty() ? 0.3 : 0);
    }
}
