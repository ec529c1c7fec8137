package dev.memwarden.engine.personal.pii;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spans found so far in one text. The first claim to a character stands. */
final class Spans {
    private final String text;
    private final BitSet taken = new BitSet();
    private final List<PiiSpan> found = new ArrayList<>();

    Spans(String text) {
        this.text = text;
    }

    String text() {
        return text;
    }

    void add(int start, int end, PiiType type) {
        if (start < end && isFree(start, end)) {
            taken.set(start, end);
            found.add(new PiiSpan(start, end, type));
        }
    }

    /** Adds the parts of the span that nothing has claimed, so that a rule's find inside it does not undo the rest. */
    void addWhatIsFree(PiiSpan span) {
        for (int at = span.start(); at < span.end(); at++) {
            int start = at;
            if (!taken.get(at) && isInWord(at)) {
                int end = at;
                for (; at < span.end() && !taken.get(at); at++) {
                    end = isInWord(at) || at + 1 == span.end() ? at + 1 : end;
                }
                add(start, end, span.type());
            }
        }
    }

    private boolean isInWord(int position) {
        return Character.isLetterOrDigit(text.charAt(position)) || Character.isSurrogate(text.charAt(position));
    }

    /** Adds every match, or its first group if the pattern has one, that passes the test. */
    void addAll(Pattern pattern, PiiType type, Predicate<String> valid) {
        Matcher match = pattern.matcher(text);
        int group = Math.min(1, match.groupCount());
        while (match.find()) {
            if (valid.test(match.group(group))) {
                add(match.start(group), match.end(group), type);
            }
        }
    }

    void addAll(Pattern pattern, PiiType type) {
        addAll(pattern, type, any -> true);
    }

    boolean isFree(int start, int end) {
        return taken.get(start, end).isEmpty();
    }

    /** Whether the cue occurs within that many characters before the position. */
    boolean follows(Pattern cue, int position, int reach) {
        return cue.matcher(text)
                .region(Math.max(0, position - reach), position)
                .useTransparentBounds(true)
                .find();
    }

    /** Whether the text goes on with the cue at the position. */
    boolean precedes(Pattern cue, int position) {
        return cue.matcher(text).region(position, text.length()).lookingAt();
    }

    List<PiiSpan> inOrder(Set<PiiType> types) {
        return found.stream()
                .filter(span -> types.contains(span.type()))
                .sorted(Comparator.comparingInt(PiiSpan::start))
                .toList();
    }
}
