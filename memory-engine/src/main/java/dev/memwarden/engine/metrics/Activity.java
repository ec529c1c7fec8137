package dev.memwarden.engine.metrics;

import java.util.Map;
import java.util.OptionalDouble;

/**
 * What a source, or the whole vault, did in some stretch of time.
 *
 * @param contexts how many prompts were given memories
 * @param injectedTokens the tokens put into those prompts
 * @param budgetTokens the tokens that those prompts allowed
 */
public record Activity(
        Map<WriteOutcome, Long> outcomes,
        Latency writeLatency,
        Latency recallLatency,
        long contexts,
        long injectedTokens,
        long budgetTokens) {

    /** Percentiles in milliseconds, each within 5%. They are 0 if {@code count} is. */
    public record Latency(long count, double p50, double p95, double p99) {}

    public long count(WriteOutcome outcome) {
        return outcomes.getOrDefault(outcome, 0L);
    }

    /** Every write that was attempted. */
    public long writes() {
        return outcomes.values().stream().mapToLong(Long::longValue).sum();
    }

    /** The share of writes that were neither rejected nor failed; empty if there were none. */
    public OptionalDouble successRate() {
        long lost = count(WriteOutcome.REJECTED) + count(WriteOutcome.FAILED);
        return writes() == 0 ? OptionalDouble.empty() : OptionalDouble.of(1 - (double) lost / writes());
    }
}
