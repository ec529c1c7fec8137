package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.text.Texts;

/**
 * What a round of consolidation did.
 *
 * @param read the turns and notes that were read for facts
 * @param failed jobs that threw, and stay in the queue
 * @param pending jobs that still wait
 */
public record Consolidated(int read, int facts, int summaries, int insights, int archived, int failed, long pending) {
    /** For people. */
    public String inWords() {
        String failures =
                failed == 0 ? "" : " " + Texts.count(failed, "job", "jobs") + " failed and will be tried again.";
        return "Read %s. Wrote %s, %s and %s. Archived %s.%s"
                .formatted(
                        Texts.count(read, "memory", "memories"),
                        Texts.count(facts, "fact", "facts"),
                        Texts.count(summaries, "summary", "summaries"),
                        Texts.count(insights, "insight", "insights"),
                        Texts.count(archived, "memory", "memories"),
                        failures);
    }
}
