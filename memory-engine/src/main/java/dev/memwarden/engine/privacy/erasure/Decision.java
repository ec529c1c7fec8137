package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.audit.AuditChain;

/**
 * What an officer chose for one match. A match with no decision is erased if it is certain, and otherwise left.
 *
 * @param text the reason for keeping, or the officer's own redacted text; otherwise empty
 */
public record Decision(Action action, String text) {
    public static final Decision ERASE = new Decision(Action.ERASE, "");

    /** Cuts out the mentions that the search found, and keeps the rest as a new memory. */
    public static final Decision REDACT = new Decision(Action.REDACT, "");

    /** What happens to the memory. */
    public enum Action {
        ERASE,
        REDACT,
        KEEP
    }

    public static Decision keep(String reason) {
        return new Decision(Action.KEEP, AuditChain.requireReason(reason));
    }

    /** Keeps this text in place of the memory's. */
    public static Decision redactTo(String text) {
        return new Decision(Action.REDACT, text);
    }
}
