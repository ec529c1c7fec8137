package dev.memwarden.engine.metrics;

import dev.memwarden.engine.VaultException;
import java.time.Duration;
import java.time.Instant;

/**
 * A fault, or a run of like faults within a minute. It holds no text, so it can wait in a plain file.
 *
 * @param at when it was first detected
 * @param source the id of the source or host concerned; empty if there is none
 * @param detection how long it can have gone unnoticed: since the write began, or since the last good probe
 */
public record Fault(
        Instant at, Kind kind, String source, VaultException.Reason reason, long count, Duration detection) {
    /** What went wrong. */
    public enum Kind {
        /** A write was reported to its caller as failed. */
        WRITE_FAILED,
        /** A write did not read back as it was written, which took the pipeline offline. */
        READ_BACK_FAILED,
        PROBE_FAILED,
        /** {@code verify} found a problem. */
        VERIFY_FAILED,
        UNLOCK_FAILED,
        DETECTOR_FAILED,
        /** A host reported that it could not serve or save. */
        HOST_FAILED
    }

    /** The reason, in words for people. */
    public String cause() {
        if (kind == Kind.READ_BACK_FAILED) {
            return "it was dropped or altered on its way to the disk";
        }
        if (kind == Kind.DETECTOR_FAILED) {
            return "the detector threw an error or took too long";
        }
        return switch (reason) {
            case WRONG_SECRET -> "the key or passphrase was wrong, or has been revoked";
            case NO_VAULT -> "there was no vault";
            case DAMAGED -> "something in the vault is damaged or was altered";
            case NEWER_VERSION -> "the vault is from a newer version";
            case UNSAFE_LOCATION -> "the vault is on a network share";
            case BAD_INPUT -> "the input was refused";
            case NOT_ALLOWED -> "the key's role or scope did not allow it";
            case NOT_FOUND -> "an item was not found";
            case CONFLICT -> "another writer changed the item first";
            case BUSY -> "another program kept the vault busy";
            case OFFLINE -> "the pipeline or its model was not working";
            case STORAGE -> "the disk was full, read-only or failing";
            case CANCELLED -> "the vault was closing";
        };
    }

    public long failedWrites() {
        return kind == Kind.WRITE_FAILED || kind == Kind.READ_BACK_FAILED ? count : 0;
    }

    Fault plus(long more) {
        return new Fault(at, kind, source, reason, count + more, detection);
    }
}
