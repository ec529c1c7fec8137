package dev.memwarden.engine;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A fault, with a message for people that never holds memory text, a personal identifier or a key. */
public final class VaultException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** What went wrong, for callers that act on it. */
    public enum Reason {
        /** The passphrase, recovery key or key file does not open this vault. */
        WRONG_SECRET,
        /** The folder holds no vault. */
        NO_VAULT,
        /** A file of the vault fails its checks. */
        DAMAGED,
        /** A later release wrote this vault, backup or certificate. */
        NEWER_VERSION,
        /** The folder is somewhere that SQLite cannot use safely. */
        UNSAFE_LOCATION,
        /** A value or a file was refused. Nothing was changed. */
        BAD_INPUT,
        /** The role or scope of whoever unlocked the vault does not allow this, or a legal hold forbids it. */
        NOT_ALLOWED,
        /** No such item, or none in the caller's scope. */
        NOT_FOUND,
        /** The item changed since it was read. */
        CONFLICT,
        /** Another process kept the vault for too long. */
        BUSY,
        /** The pipeline takes no writes until a probe passes. */
        OFFLINE,
        /** The disk refused: it is full, read-only or failing. */
        STORAGE,
        /** The caller cancelled the work, or closed the vault. */
        CANCELLED
    }

    private final Reason reason;

    public VaultException(Reason reason, String message) {
        this(reason, message, null);
    }

    public VaultException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    /** A {@link Reason#BAD_INPUT}. */
    public static VaultException badInput(String message) {
        return new VaultException(Reason.BAD_INPUT, message);
    }

    /** What went wrong. Act on this, since the message may be reworded. */
    public Reason reason() {
        return reason;
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
