package dev.memwarden.engine.corrections;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a later clause does to an earlier one. */
public final class Ruling {
    static final double CERTAIN = 2;
    static final double ENDS = 0.7;
    static final double DOUBT = 0.45;
    static final Ruling NONE = new Ruling(0, List.of(), Set.of());

    private final double score;
    private final List<Word> oldValues;
    private final Set<String> ownSubject;

    /** @param ownSubject what narrows the earlier clause's subject, and the later one does not repeat */
    Ruling(double score, List<Word> oldValues, Set<String> ownSubject) {
        this.score = score;
        this.oldValues = oldValues;
        this.ownSubject = ownSubject;
    }

    public boolean ends() {
        return score >= ENDS;
    }

    /** Whether it may have been replaced, so that a reader needs both. */
    public boolean doubts() {
        return score >= DOUBT;
    }

    /** Whether the earlier clause has a narrower subject than the later one names. */
    public boolean couldYield() {
        return !ownSubject.isEmpty();
    }

    /** Whether the same later clause fits another subject as well or better: "the port", where there are two. */
    public boolean yieldsTo(Ruling other) {
        return other.ends()
                && other.score > score - 0.05
                && !other.ownSubject.containsAll(ownSubject)
                && other.oldValues.stream()
                        .noneMatch(value ->
                                oldValues.stream().anyMatch(own -> own.term().equals(value.term())));
    }

    /** Whether another text repeats the value that has ended, as an answer or a tool's output does. */
    public boolean isEchoedBy(Clause echo, Clause later) {
        boolean onTheSubject = echo.words().stream()
                .anyMatch(word -> !word.isValue()
                        && !word.isVague()
                        && later.words().stream().anyMatch(other -> other.term().equals(word.term())));
        return oldValues.stream()
                        .filter(value -> value.isDistinctive() || onTheSubject)
                        .anyMatch(value -> holds(echo, value))
                && later.words().stream()
                        .filter(word -> !word.former() && oldValues.stream().anyMatch(word::rivals))
                        .noneMatch(value -> holds(echo, value));
    }

    private static boolean holds(Clause clause, Word value) {
        String written = value.written().replace("`", "").toLowerCase(Locale.ROOT);
        String text = clause.text().toLowerCase(Locale.ROOT);
        return text.contains(written)
                && Pattern.compile("(?<![\\p{L}\\d]|\\d\\.)" + Pattern.quote(written) + "(?![\\p{L}\\d]|\\.\\d)")
                        .matcher(text)
                        .find();
    }
}
