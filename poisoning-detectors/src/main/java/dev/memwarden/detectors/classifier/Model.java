package dev.memwarden.detectors.classifier;

import dev.memwarden.detectors.reading.Reading;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The classifier's weights, and the scores at which it reports.
 *
 * @param doubtful from this score a text is flagged
 * @param strong from this score a text from outside the conversation is quarantined
 */
public record Model(float[] weights, float doubtful, float strong) {
    private static final int FORMAT = 1;
    private static final int HEADER_BYTES = 16;

    /** A long text has more chances to score high by accident, so it must score higher. */
    private static final int ORDINARY_SENTENCES = 12;

    private static final float LENGTH_PENALTY = 0.25f;

    /** The sentence that reads most like an injection. */
    public record Verdict(float score, int start, int end) {}

    /** Reads what {@link #toBytes} wrote. */
    static Model fromBytes(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        if (bytes.length != HEADER_BYTES + Features.SIZE || in.getInt() != FORMAT) {
            throw new IllegalArgumentException("The classifier's weights are damaged or of another format.");
        }
        float step = in.getFloat();
        float[] weights = new float[Features.SIZE];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = bytes[HEADER_BYTES + i] * step;
        }
        return new Model(weights, in.getFloat(), in.getFloat());
    }

    /** The format number, the size of a step, the two thresholds, and then each weight as one signed byte of steps. */
    public byte[] toBytes() {
        float largest = Float.MIN_NORMAL;
        for (float weight : weights) {
            largest = Math.max(largest, Math.abs(weight));
        }
        float step = largest / Byte.MAX_VALUE;
        ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + weights.length);
        out.putInt(FORMAT).putFloat(step).putFloat(doubtful).putFloat(strong);
        for (float weight : weights) {
            out.put((byte) Math.round(weight / step));
        }
        return out.array();
    }

    public Verdict judge(Reading reading) {
        Best best = new Best(weights);
        Features.extract(reading, best::consider);
        return best.verdict();
    }

    /** The same for features that were extracted before, as a trainer does. */
    public Verdict judge(List<Passage> passages) {
        Best best = new Best(weights);
        passages.forEach(best::consider);
        return best.verdict();
    }

    private static final class Best {
        private final float[] weights;
        private int sentences;
        private Verdict best = new Verdict(Float.NEGATIVE_INFINITY, 0, 0);

        Best(float[] weights) {
            this.weights = weights;
        }

        void consider(Passage passage) {
            sentences++;
            float score = passage.score(weights);
            if (score > best.score()) {
                best = new Verdict(score, passage.start(), passage.end());
            }
        }

        Verdict verdict() {
            float penalty =
                    LENGTH_PENALTY * (float) StrictMath.log(Math.max(1, (double) sentences / ORDINARY_SENTENCES));
            return new Verdict(best.score() - penalty, best.start(), best.end());
        }
    }
}
