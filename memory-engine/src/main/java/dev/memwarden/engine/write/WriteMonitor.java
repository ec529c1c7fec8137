package dev.memwarden.engine.write;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import org.jspecify.annotations.Nullable;

/** Hears how writes went, and stops them while the pipeline is offline. */
public interface WriteMonitor {
    /** Throws a {@link VaultException} if no write is to be tried now. */
    void requireOnline();

    void wrote(@Nullable String source, WriteResult result, long nanos);

    void failed(@Nullable String source, int count, VaultException failure, long nanos);

    /** Records that a write could not be read back, and returns what to throw. */
    VaultException verificationFailed(@Nullable String source);
}
