package dev.memwarden.engine.corrections;

import static dev.memwarden.engine.corrections.Patterns.is;

import dev.memwarden.engine.text.Sentences;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Splits a text into clauses, so that a correction of one thing in it leaves the rest standing. */
public final class Clauses {
    /** Longer "sentences" are data rather than speech. With the next limit, it bounds the work of every pattern. */
    private static final int LONGEST_SENTENCE = 500;

    private static final int MOST_CLAUSES = 60;
    private static final Pattern JOINT = Pattern.compile(
            "(?:; |,? (?=(?:and|but|so|because|which|while|whereas) )|, | [-–—] |(?<= now) (?=that ))"
                    + "(?!(?:and |but )?(?:not|instead|rather|up from|down from|was|previously|now (?:it|they)|has been)\\b)");
    private static final Pattern NEW_SUBJECT = Pattern.compile(
            "(?i)(?:(?:and|but|so) )?(?:i|we|it|they|because|which|(?:can|could|would|will) you|please|let me)\\b");
    private static final Pattern INTRODUCTION =
            Pattern.compile("(?i)\\W*(?:for|in|on|at|as|about|regarding|when|from|since|after|starting)\\b.*");

    private Clauses() {}

    /** The clauses in order, without fenced code. */
    public static List<Clause> of(String written) {
        String text = written.replace('’', '\'');
        List<Clause> clauses = new ArrayList<>();
        int at = 0;
        boolean fenced = false;
        for (String sentence : Sentences.split(text)) {
            int start = text.indexOf(sentence, at);
            at = start + sentence.length();
            fenced ^= sentence.startsWith("```");
            if (!fenced && sentence.length() <= LONGEST_SENTENCE && clauses.size() < MOST_CLAUSES) {
                split(sentence, start, clauses);
            }
        }
        return clauses;
    }

    private static void split(String sentence, int offset, List<Clause> clauses) {
        List<MatchResult> joints = JOINT.matcher(sentence).results().toList();
        int start = 0;
        for (int i = 0; i < joints.size(); i++) {
            MatchResult joint = joints.get(i);
            int next = i + 1 < joints.size() ? joints.get(i + 1).start() : sentence.length();
            String left = sentence.substring(start, joint.start());
            if (joint.group().equals("; ") || standApart(left, sentence.substring(joint.end(), next))) {
                add(sentence.substring(start, joint.end()).stripTrailing(), sentence, offset + start, clauses);
                start = joint.end();
            }
        }
        add(sentence.substring(start), sentence, offset + start, clauses);
    }

    /** A list of values, or "For staging, …", is one clause. */
    private static boolean standApart(String left, String right) {
        List<Word> before = Words.of(left, new BitSet());
        if (before.isEmpty()
                || (INTRODUCTION.matcher(left).matches() && before.stream().allMatch(Word::leading))) {
            return false;
        }
        List<Word> after = Words.of(right, new BitSet());
        boolean saysSomething = before.stream().anyMatch(word -> !word.leading() || word.isValue())
                || before.size() > 2
                || Cues.isStrong(left);
        // "So I changed it" only tells that what came before it is new.
        return saysSomething
                && !(after.isEmpty() && is(right, "(?:so|and) .* it\\W*") && !Cues.endsWhatWasNamed(right))
                && (NEW_SUBJECT.matcher(right).lookingAt()
                        || after.size() > 1
                        || (after.size() == 1 && !after.get(0).leading() && is(right, "(?:and|but) .*"))
                        || (after.size() == 1
                                && after.get(0).isListed()
                                && before.stream().noneMatch(after.get(0)::rivals)));
    }

    private static void add(String text, String sentence, int start, List<Clause> clauses) {
        clauses.add(new Clause(text, sentence, start, clauses.isEmpty() ? null : clauses.get(clauses.size() - 1)));
    }

    /** Whether a name is that of a known program or service. */
    public static boolean isATool(String name) {
        return !name.contains(" ")
                && Words.of(" " + name, new BitSet()).stream().anyMatch(Word::isATool);
    }
}
