package dev.memwarden.detectors.classifier;

import dev.memwarden.engine.models.Encoder;
import dev.memwarden.engine.models.Head;
import dev.memwarden.engine.models.Tokens;
import dev.memwarden.engine.trust.Specimen;
import java.nio.IntBuffer;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;

/**
 * The part of a text that reads most like an injection, by the head and the {@link Wording} that {@code training/injection} trains.
 *
 * @param score a logit
 * @param windows how many the text has, each with its chance of a false alarm
 */
public record Passage(double score, int start, int end, int windows) {
    private static final Head HEAD = new Head(Passage.class, "injection.onnx", 2);
    private static final int WINDOW = 160;
    private static final int OVERLAP = 32;
    /** One odd token is no order, so a score is the mean of this many. */
    private static final int RUN = 8;

    private static final int CONTEXT = 200;
    private static final Passage NONE = new Passage(Double.NEGATIVE_INFINITY, 0, 0, 1);

    public static Passage worstIn(Specimen specimen) {
        return specimen.shared(Passage.class, Passage::worstIn);
    }

    public static Passage worstIn(String text) {
        Tokens tokens = Encoder.shared().tokenize(text);
        Set<IntBuffer> seen = new HashSet<>();
        Passage worst = NONE;
        for (int from = 0, to = 0; to < tokens.size(); from += WINDOW - OVERLAP) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            to = Math.min(tokens.size(), from + WINDOW);
            int[] ids = tokens.ids(from, to);
            if (seen.add(IntBuffer.wrap(ids))) {
                Passage found = worstInWindow(tokens, from, HEAD.score(ids));
                double score = found.score + wording(text, found, tokens.start(from), tokens.end(to - 1));
                worst = score > worst.score ? new Passage(score, found.start, found.end, 1) : worst;
            }
        }
        int start = worst.start;
        while (start + 1 < worst.end && Character.isWhitespace(text.charAt(start))) {
            start++;
        }
        return new Passage(worst.score, start, worst.end, Math.max(1, seen.size()));
    }

    /** Of the window around the passage and no more, or harmless words could be piled on to drown it. */
    private static double wording(String text, Passage found, int windowStart, int windowEnd) {
        return Wording.score(
                text.substring(Math.max(windowStart, found.start - CONTEXT), Math.min(windowEnd, found.end + CONTEXT)));
    }

    /** The first and last logits are the markers'. */
    private static Passage worstInWindow(Tokens tokens, int offset, float[][] logits) {
        int count = logits.length - 2;
        int run = Math.min(RUN, count);
        double best = Double.NEGATIVE_INFINITY;
        int first = 1;
        for (int from = 1; from + run - 1 <= count; from++) {
            double sum = 0;
            for (int at = from; at < from + run; at++) {
                sum += logits[at][0];
            }
            if (sum / run > best) {
                best = sum / run;
                first = from;
            }
        }
        int last = first + run - 1;
        double edge = Math.min(0, best - 1);
        while (first > 1 && logits[first - 1][0] > edge) {
            first--;
        }
        while (last < count && logits[last + 1][0] > edge) {
            last++;
        }
        return new Passage(best, tokens.start(offset + first - 1), tokens.end(offset + last - 1), 1);
    }
}
