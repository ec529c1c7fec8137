package dev.memwarden.engine.recall;

import java.util.List;

/**
 * One reason to rank a memory high, with its weight. A score is the weighted sum. "benchmarks/run recall" fits and
 * prints the weights up to {@link #ASKS}; the others are set by judgement.
 */
public enum Signal {
    QUESTION_MEANING("neighbours", 0.6),
    QUESTION_KEYWORDS("neighbours", 1.1),
    EARLIER_MEANING("neighbours", 1.6),
    REPLY_MEANING("neighbours", 0.9),
    WINDOW_KEYWORDS("neighbours", 3.4),
    CONVERSATION_MEANING("conversation", 0.9),
    CONVERSATION_KEYWORDS("conversation", 1.8),
    SPEAKER("speaker", 3.3),
    SAID_THEN("date", 4.0),
    SPEAKS_OF_THEN("date", 1.1),
    SAYS_WHEN("date", 2.2),
    LENGTH("form", 0.2),
    ASKS("form", -0.3),
    // Above what a fit gives them, so that a match leads its own neighbours and a paraphrase beats a chance word.
    MEANING("meaning", 4.0),
    KEYWORDS("keywords", 1.0),
    GRAPH("graph", 1.0),
    PHRASE("keywords", 1.5),
    RECENCY("recency", 0.5),
    IMPORTANCE("importance", 0.6),
    FREQUENCY("frequency", 0.3),
    TRUST("trust", 2.0);

    /** How many signals, from the first, have fitted weights. */
    public static final int FITTED = ASKS.slot() + 1;

    static final List<Signal> ALL = List.of(values());

    private final String factor;
    private final double weight;

    Signal(String factor, double weight) {
        this.factor = factor;
        this.weight = weight;
    }

    /** The shipped weights, in the order of the constants. */
    public static double[] weights() {
        return ALL.stream().mapToDouble(signal -> signal.weight).toArray();
    }

    /** Its place in an array of weights or values. No such array is stored. */
    @SuppressWarnings("EnumOrdinal")
    int slot() {
        return ordinal();
    }

    /** The name under which a hit explains it. */
    String factor() {
        return factor;
    }
}
