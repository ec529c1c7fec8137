package dev.memwarden.engine.lifecycle;

/**
 * What a round of consolidation did.
 *
 * @param read the turns and notes that were read for facts
 * @param failed jobs that threw, and stay in the queue
 * @param pending jobs that still wait
 */
public record Consolidated(int read, int facts, int summaries, int insights, int archived, int failed, long pending) {}
