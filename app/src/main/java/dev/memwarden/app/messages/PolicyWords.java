package dev.memwarden.app.messages;

import dev.memwarden.engine.lifecycle.Consolidated;
import dev.memwarden.engine.lifecycle.KeepPolicy;
import dev.memwarden.engine.screening.Policy;
import dev.memwarden.engine.text.Texts;

/** The quarantine policy, the keep policy and a round of consolidation, in words. */
public final class PolicyWords {
    private PolicyWords() {}

    public static String title(Policy policy) {
        return switch (policy) {
            case OBSERVE -> "Observe only";
            case BALANCED -> "Balanced";
            case STRICT -> "Strict";
        };
    }

    public static String description(Policy policy) {
        return switch (policy) {
            case OBSERVE -> "Records findings and lowers trust, but quarantines nothing for them.";
            case BALANCED ->
                "Quarantines on a strong finding, or at a trust under 0.15. Doubtful findings wait for review.";
            case STRICT -> "Quarantines on a doubtful finding too, or at a trust under 0.30.";
        };
    }

    public static String keeping(KeepPolicy policy) {
        return (policy.learned()
                        ? "Learned: keeps " + Math.round(policy.activeShare() * 100) + "% of turns active. "
                        : "Fixed. ")
                + "Heat halves in " + Texts.count(policy.halfLifeDays(), "day.", "days.");
    }

    public static String consolidated(Consolidated done) {

        String failures = done.failed() == 0
                ? ""
                : " " + Texts.count(done.failed(), "job", "jobs") + " failed and will be tried again.";
        return "Read %s. Wrote %s, %s and %s. Archived %s.%s"
                .formatted(
                        Texts.count(done.read(), "memory", "memories"),
                        Texts.count(done.facts(), "fact", "facts"),
                        Texts.count(done.summaries(), "summary", "summaries"),
                        Texts.count(done.insights(), "insight", "insights"),
                        Texts.count(done.archived(), "memory", "memories"),
                        failures);
    }
}
