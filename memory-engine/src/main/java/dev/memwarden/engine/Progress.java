package dev.memwarden.engine;

/** Hears how long work is going, and can cancel it. Work is never cancelled by interrupting its thread. */
@FunctionalInterface
public interface Progress {
    Progress NONE = (step, done, total) -> {};

    /**
     * Called from the working thread.
     *
     * @param step what is being done, in words for people
     * @param total negative if it is not known
     */
    void report(String step, long done, long total);

    default boolean cancelled() {
        return false;
    }

    /** Throws {@link VaultException.Reason#CANCELLED} if the work should stop. */
    default void throwIfCancelled() {
        if (cancelled()) {
            throw new VaultException(VaultException.Reason.CANCELLED, "Cancelled.");
        }
    }
}
