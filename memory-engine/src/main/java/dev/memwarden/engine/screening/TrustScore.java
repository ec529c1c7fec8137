package dev.memwarden.engine.screening;

import java.util.List;

/** A memory's trust, and the steps that lead to it. The effects of the factors add up to the value. */
public record TrustScore(double value, List<Factor> factors) {
    /**
     * One step.
     *
     * @param effect what it adds to the score, or takes from it
     */
    public record Factor(String name, double effect, String explanation) {}

    public TrustScore {
        factors = List.copyOf(factors);
    }
}
