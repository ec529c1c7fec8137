package dev.memwarden.engine.approval;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An act that one officer has asked for, and that has not been carried out.
 *
 * @param detail exactly what is to be done, for the second officer to read
 * @param proposer the name of the first officer
 * @param approver the name of the second; null until one approves
 * @param aloneFrom when one officer may end the rule; null for any other act
 */
public record Proposal(
        String id,
        Act act,
        String detail,
        String proposer,
        Instant proposedAt,
        @Nullable String approver,
        @Nullable Instant aloneFrom) {}
