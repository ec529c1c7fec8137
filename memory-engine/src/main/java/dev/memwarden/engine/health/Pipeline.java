package dev.memwarden.engine.health;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.wiring.Engine;
import org.jspecify.annotations.Nullable;

/** Whether the pipeline takes writes, and how they went. */
public final class Pipeline {
    private Pipeline() {}

    public static Pipeline of(Engine engine) {
        return engine.part(Pipeline.class, unused -> new Pipeline());
    }

    public void start() {}

    public void requireOnline() {}

    public void wrote(@Nullable String source, WriteResult result, long nanos) {}

    public void failed(@Nullable String source, int count, VaultException fault, long nanos) {}

    public VaultException verificationFailed(@Nullable String source) {
        return new VaultException(VaultException.Reason.OFFLINE, "A write could not be read back as it was written.");
    }
}
