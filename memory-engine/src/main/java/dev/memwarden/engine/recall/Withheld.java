package dev.memwarden.engine.recall;

import dev.memwarden.engine.Hit;

/** A memory that matched a prompt, and that the agent would not be given. */
public record Withheld(Hit hit, Reason reason) {
    /** Why not. */
    public enum Reason {
        /** Its status, which the memory tells: quarantined, restricted, superseded, archived or deleted. */
        STATUS,
        /** It came from outside a conversation and may be poison. An explicit recall still finds it. */
        DOUBTFUL,
        /** It only repeats a value that a later statement has replaced. */
        OUTDATED,
        /** A better hit says the same. */
        NEAR_DUPLICATE,
        /** It was among the best that there was, but has too little to do with the prompt. */
        NOT_RELEVANT,
        /** Better hits filled the limit. */
        OVER_LIMIT,
        /** It made way for the token budget. */
        OVER_BUDGET
    }
}
