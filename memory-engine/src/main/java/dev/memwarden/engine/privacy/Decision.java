package dev.memwarden.engine.privacy;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.personal.subject.Clue;

/**
 * What an officer chose for one match. A match with no decision is erased if it is certain, and otherwise left.
 *
 * @param text the reason for keeping, or the officer's own redacted text; otherwise empty
 */
public record Decision(
        @JsonProperty("action") Action action,
        @JsonProperty("text") String text) {
    public static final Decision ERASE = new Decision(Action.ERASE, "");

    /** The match is the person's, and is treated as a certain one is: it is erased, sparing what is other people's. */
    public static final Decision THEIRS = new Decision(Action.THEIRS, "");

    /** Cuts out what is said of the person, and keeps the rest as a new memory. */
    public static final Decision REDACT = new Decision(Action.REDACT, "");

    /** What happens to the memory. */
    public enum Action {
        ERASE,
        THEIRS,
        REDACT,
        /** Kept, with a reason that shows which of the next two is meant. */
        KEEP,
        /** The person's, and kept on a legal ground. */
        KEEP_ON_LEGAL_GROUND,
        /** Not the person's. */
        SOMEONE_ELSES
    }

    /** Keeps the match on a legal ground, unless the reason says that it is about someone else. */
    public static Decision keep(String reason) {
        return new Decision(Action.KEEP, AuditChain.requireReason(reason));
    }

    /** The match is the person's. It is restricted, and the outcome is "partly erased". */
    public static Decision keepOnLegalGround(String ground) {
        return new Decision(Action.KEEP_ON_LEGAL_GROUND, AuditChain.requireReason(ground));
    }

    /** The match is not the person's. It stays as it is, and does not count against the outcome. */
    public static Decision someoneElses(String reason) {
        return new Decision(Action.SOMEONE_ELSES, AuditChain.requireReason(reason));
    }

    public boolean keeps() {
        return action != Action.ERASE && action != Action.THEIRS && action != Action.REDACT;
    }

    /** Whether it keeps a match with that clue as the person's. */
    public boolean keepsOnLegalGround(Clue clue) {
        return action == Action.KEEP_ON_LEGAL_GROUND
                || (action == Action.KEEP && !KeepReasons.meansSomeoneElse(text, clue));
    }

    /** Keeps this text in place of the memory's. */
    public static Decision redactTo(String text) {
        return new Decision(Action.REDACT, text);
    }
}
