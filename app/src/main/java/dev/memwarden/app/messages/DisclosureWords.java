package dev.memwarden.app.messages;

import dev.memwarden.engine.privacy.disclosure.DisclosureReview;
import dev.memwarden.engine.privacy.disclosure.Entry;
import dev.memwarden.engine.privacy.disclosure.Ruling.Action;

/** A disclosure review, in words for the officer. */
public final class DisclosureWords {
    private DisclosureWords() {}

    public static String action(Action action) {
        return switch (action) {
            case DISCLOSE -> "Disclose";
            case REDACT -> "Redact";
            case WITHHOLD -> "Withhold";
            case SOMEONE_ELSES -> "Not theirs";
        };
    }

    public static String fate(Entry entry) {
        return action(entry.action()) + (entry.ruling() == null ? " (proposed)" : "");
    }

    public static String summary(DisclosureReview review) {
        return review.count(Action.DISCLOSE) + " disclosed, " + review.count(Action.REDACT) + " redacted, "
                + review.count(Action.WITHHOLD) + " withheld"
                + (review.unreviewed() == 0 ? "." : "; " + review.unreviewed() + " still to review.");
    }
}
