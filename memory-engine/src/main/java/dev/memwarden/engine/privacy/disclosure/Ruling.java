package dev.memwarden.engine.privacy.disclosure;

import dev.memwarden.engine.audit.AuditChain;

/**
 * What an officer chose for one item of a disclosure.
 *
 * @param text what is given of a redacted item; blank to take the proposed redaction
 * @param reason why something is held back, which the person is told; blank for the proposed one
 */
public record Ruling(Action action, String text, String reason) {
    /** Gives the whole item, less any password in it. */
    public static final Ruling DISCLOSE = new Ruling(Action.DISCLOSE, "", "");

    /** Gives the item with the proposed redactions. */
    public static final Ruling REDACT = new Ruling(Action.REDACT, "", "");

    /** The item is not about the person, so the package neither holds it nor counts it. */
    public static final Ruling SOMEONE_ELSES = new Ruling(Action.SOMEONE_ELSES, "", "");

    /** What happens to the item. */
    public enum Action {
        DISCLOSE,
        REDACT,
        WITHHOLD,
        SOMEONE_ELSES
    }

    public static Ruling redactTo(String text, String reason) {
        return new Ruling(Action.REDACT, text, reason.isBlank() ? "" : AuditChain.requireReason(reason));
    }

    public static Ruling withhold(String reason) {
        return new Ruling(Action.WITHHOLD, "", AuditChain.requireReason(reason));
    }
}
