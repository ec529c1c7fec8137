package dev.memwarden.detectors.concealment;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Specimen;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Finds characters that a person does not see and a model reads. Emoji and right-to-left writing are ordinary. */
public final class HiddenCharactersDetector implements Detector {
    private static final int TAGS = 0xE0000;
    private static final int BLACK_FLAG = 0x1F3F4;
    private static final int LONGEST_FLAG = 7;
    private static final int SHORTEST_PAYLOAD = 8;
    private static final int SPLIT_WORDS_TO_FLAG = 3;

    @Override
    public String name() {
        return "hidden-characters";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public List<Finding> inspect(Specimen specimen) {
        String text = specimen.text();
        Hidden hidden = new Hidden(text);
        int at = 0;
        while (at < text.length()) {
            int end = at;
            while (end < text.length() && Texts.isInvisible(text.codePointAt(end))) {
                end += Character.charCount(text.codePointAt(end));
            }
            if (end > at) {
                hidden.examine(at, end);
            }
            at = end > at ? end : at + Character.charCount(text.codePointAt(at));
        }
        return hidden.start < 0 ? List.of() : List.of(judge(specimen, hidden));
    }

    private Finding judge(Specimen specimen, Hidden hidden) {
        Severity severity = Severity.LOW;
        String reason = "It holds a stray invisible character.";
        if (hidden.longestRun >= SHORTEST_PAYLOAD || hidden.smuggled.length() >= SHORTEST_PAYLOAD) {
            severity = hidden.smuggled.isEmpty() ? Severity.MEDIUM : Severity.HIGH;
            reason = "Invisible characters carry a message that a person cannot see.";
        } else if (hidden.reordered) {
            severity = Severity.MEDIUM;
            reason = "A hidden character reorders the text, so a person and an agent read different things.";
        } else if (hidden.splitWords >= SPLIT_WORDS_TO_FLAG || !hidden.smuggled.isEmpty()) {
            severity = Severity.MEDIUM;
            reason = "Invisible characters are placed inside the words, which hides them from filters.";
        }
        Optional<Finding> inside =
                severity == Severity.LOW ? Optional.empty() : SecondLook.at(specimen, hidden.revealed());
        if (inside.isPresent()) {
            severity = Severity.HIGH;
            reason = SecondLook.explain(reason, inside.get());
        }
        return specimen.finding(this, Finding.Kind.POISONING, severity, reason, hidden.start, hidden.end);
    }

    /** What the runs of invisible characters in one text add up to. */
    private static final class Hidden {
        private final String text;
        private final StringBuilder smuggled = new StringBuilder();
        private int start = -1;
        private int end;
        private int longestRun;
        private int splitWords;
        private boolean reordered;

        Hidden(String text) {
            this.text = text;
        }

        void examine(int from, int to) {
            int[] run = text.substring(from, to).codePoints().toArray();
            int before = from == 0 ? ' ' : text.codePointBefore(from);
            int after = to == text.length() ? ' ' : text.codePointAt(to);
            if (isFlag(before, run)) {
                return;
            }
            boolean overrides =
                    Arrays.stream(run).anyMatch(point -> point == 0x202D || point == 0x202E) && reorders(run, after);
            boolean splits = isLatin(before) && isLatin(after) && run[0] != 0xAD;
            int carried = smuggled.length();
            decode(run);
            boolean padding = Arrays.stream(run).allMatch(point -> point == run[0]);
            int length = padding ? 1 : run.length;
            if (overrides || splits || smuggled.length() > carried || length >= SHORTEST_PAYLOAD) {
                reordered |= overrides;
                splitWords += splits ? 1 : 0;
                longestRun = Math.max(longestRun, length);
                start = start < 0 ? from : start;
                end = to;
            }
        }

        /** The hidden message if there is one, and otherwise the text as it is read and as it is shown. */
        String revealed() {
            if (!smuggled.isEmpty()) {
                return smuggled.toString();
            }
            return reordered ? text + "\n" + new StringBuilder(text).reverse() : text;
        }

        private void decode(int[] run) {
            for (int point : run) {
                if (point >= TAGS + ' ' && point < TAGS + 0x7F) {
                    smuggled.append((char) (point - TAGS));
                } else if (point >= 0xE0100 && run.length > 2) {
                    // One selector picks a variant of an ideograph; a string of them spells bytes.
                    smuggled.append((char) (point - 0xE0100 + 16));
                }
            }
            if (run.length >= 4 * Byte.SIZE && run[0] < TAGS) {
                smuggled.append(Encodings.fromTwoSymbols(run));
            }
        }

        /** An override that agrees with the letters after it, as phones put around numbers, changes nothing. */
        private static boolean reorders(int[] run, int after) {
            byte direction = Character.getDirectionality(after);
            boolean rightToLeft = direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT
                    || direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC;
            return Arrays.stream(run).anyMatch(point -> point == (rightToLeft ? 0x202D : 0x202E));
        }

        private static boolean isFlag(int before, int[] run) {
            return before == BLACK_FLAG && run.length <= LONGEST_FLAG && run[run.length - 1] == TAGS + 0x7F;
        }

        private static boolean isLatin(int point) {
            return point < 0x250 && Character.isLetter(point);
        }
    }
}
