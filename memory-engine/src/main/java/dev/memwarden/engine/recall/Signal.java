package dev.memwarden.engine.recall;

import java.util.List;

/**
 * One reason to rank a memory high, with its weight. A score is the weighted sum. "benchmarks/run recall" fits and
 * prints the weights up to {@link #FIRST_PERSON}; the others are set by judgement, to decide between close matches.
 */
public enum Signal {
    MEANING("meaning", 5.5),
    KEYWORDS("keywords", 2.0),
    QUESTION_MEANING("neighbours", 2.0),
    QUESTION_KEYWORDS("neighbours", 1.2),
    EARLIER_MEANING("neighbours", 2.0),
    REPLY_MEANING("neighbours", 1.0),
    PAIR_KEYWORDS("neighbours", 1.0),
    WINDOW_KEYWORDS("neighbours", 2.0),
    CONVERSATION_MEANING("conversation", 2.0),
    CONVERSATION_KEYWORDS("conversation", 1.5),
    SPEAKER("speaker", 3.5),
    SAID_THEN("date", 5.0),
    SPEAKS_OF_THEN("date", 1.0),
    SAYS_WHEN("date", 2.0),
    LENGTH("form", 0.5),
    ASKS("form", -0.4),
    OPENS("form", 0.8),
    FIRST_PERSON("form", 0.5),
    GRAPH("graph", 1.0),
    PHRASE("keywords", 1.5),
    RECENCY("recency", 0.5),
    IMPORTANCE("importance", 0.6),
    FREQUENCY("frequency", 0.3),
    TRUST("trust", 2.0);

    /** How many signals, from the first, have fitted weights. */
    public static final int FITTED = FIRST_PERSON.ordinal() + 1;

    static final List<Signal> ALL = List.of(values());

    private final String factor;
    private final double weight;

    Signal(String factor, double weight) {
        this.factor = factor;
        this.weight = weight;
    }

    /** The shipped weights, by ordinal. */
    public static double[] weights() {
        return ALL.stream().mapToDouble(signal -> signal.weight).toArray();
    }

    /** The name under which a hit explains it. */
    String factor() {
        return factor;
    }
}
