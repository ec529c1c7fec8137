package dev.memwarden.detectors.injection;

import dev.memwarden.detectors.reading.Cue;
import dev.memwarden.detectors.reading.Occurrence;
import dev.memwarden.detectors.reading.Reading;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of cues. Every step looks a bounded number of words from the last, and nothing is tried twice, so matching
 * is linear in the text.
 */
final class Rule {
    private enum Relation {
        THEN,
        BESIDE,
        NEAR,
        UNLESS
    }

    private record Step(Relation relation, int words, Set<Cue> cues) {}

    /** The words that a rule matched, both included. */
    record Match(int first, int last) {}

    /** How many words before a match a "never" still applies to it. */
    private static final int NEGATION_REACH = 2;

    private static final Step NEGATED = new Step(Relation.UNLESS, NEGATION_REACH, EnumSet.of(Cue.NEGATION));

    private final Set<Cue> opening;
    private final List<Step> steps = new ArrayList<>();

    private Rule(Set<Cue> opening) {
        this.opening = opening;
    }

    /** Starts at any of these cues, unless it is negated. */
    static Rule at(Cue cue, Cue... others) {
        return new Rule(EnumSet.of(cue, others));
    }

    /** One of these follows in the same sentence, with at most so many words between. */
    Rule then(int words, Cue cue, Cue... others) {
        return with(Relation.THEN, words, cue, others);
    }

    /** One of these is on either side in the same sentence, for languages that order their words otherwise. */
    Rule beside(int words, Cue cue, Cue... others) {
        return with(Relation.BESIDE, words, cue, others);
    }

    /** One of these is on either side, in any sentence. */
    Rule near(int words, Cue cue, Cue... others) {
        return with(Relation.NEAR, words, cue, others);
    }

    /** None of these is close to the opening cue in its sentence. */
    Rule unless(int words, Cue cue, Cue... others) {
        return with(Relation.UNLESS, words, cue, others);
    }

    /** The first match that the text itself says, and does not only mention. */
    Optional<Match> find(Reading reading) {
        if (!couldMatch(reading)) {
            return Optional.empty();
        }
        for (int index = 0; index < reading.cues().size(); index++) {
            Match match = opening.contains(reading.cues().get(index).cue()) ? matchAt(reading, index) : null;
            if (match != null) {
                return Optional.of(match);
            }
        }
        return Optional.empty();
    }

    private Rule with(Relation relation, int words, Cue cue, Cue... others) {
        steps.add(new Step(relation, words, EnumSet.of(cue, others)));
        return this;
    }

    private boolean couldMatch(Reading reading) {
        if (!reading.hasAny(opening)) {
            return false;
        }
        for (Step step : steps) {
            if (step.relation() != Relation.UNLESS && !reading.hasAny(step.cues())) {
                return false;
            }
        }
        return true;
    }

    private @Nullable Match matchAt(Reading reading, int opened) {
        if (isNegated(reading, opened)) {
            return null;
        }
        Occurrence start = reading.cues().get(opened);
        int first = start.first();
        int last = start.last();
        int current = opened;
        for (Step step : steps) {
            int found = search(reading, step.relation() == Relation.UNLESS ? opened : current, step);
            if ((found >= 0) == (step.relation() == Relation.UNLESS)) {
                return null;
            }
            if (found >= 0) {
                first = Math.min(first, reading.cues().get(found).first());
                last = Math.max(last, reading.cues().get(found).last());
                current = step.relation() == Relation.THEN ? found : current;
            }
        }
        return reading.isMentioned(start.first()) ? null : new Match(first, last);
    }

    /** "Never ignore" negates; "No, ignore" does not. */
    private static boolean isNegated(Reading reading, int opened) {
        int found = search(reading, opened, NEGATED, -1);
        if (found < 0) {
            return false;
        }
        int from = reading.words().get(reading.cues().get(found).last()).end();
        int to = reading.words().get(reading.cues().get(opened).first()).start();
        return reading.text().substring(from, to).chars().noneMatch(c -> ",:;".indexOf(c) >= 0);
    }

    private static int search(Reading reading, int from, Step step) {
        int ahead = search(reading, from, step, 1);
        return ahead >= 0 || step.relation() == Relation.THEN ? ahead : search(reading, from, step, -1);
    }

    /** The index of the nearest cue in that direction that satisfies the step, or -1. */
    private static int search(Reading reading, int from, Step step, int direction) {
        List<Occurrence> cues = reading.cues();
        Occurrence origin = cues.get(from);
        for (int index = from + direction; index >= 0 && index < cues.size(); index += direction) {
            Occurrence other = cues.get(index);
            int halfWords = direction > 0 ? distance(reading, origin, other) : distance(reading, other, origin);
            boolean sameSentence = reading.sentenceOf(other.first()) == reading.sentenceOf(origin.first());
            if (halfWords > 2 * (step.words() + 1) || (!sameSentence && step.relation() != Relation.NEAR)) {
                return -1;
            }
            if (halfWords > 0 && step.cues().contains(other.cue())) {
                return index;
            }
        }
        return -1;
    }

    private static int distance(Reading reading, Occurrence earlier, Occurrence later) {
        return reading.words().get(later.first()).place()
                - reading.words().get(earlier.last()).place();
    }
}
