package dev.memwarden.benchmarks;

import dev.memwarden.engine.Vault;
import dev.memwarden.engine.wiring.Services;
import java.lang.reflect.Field;

/** Reaches the inside of a vault, to inject faults and to time single parts. */
public final class Internals {
    private Internals() {}

    public static Services of(Vault vault) {
        try {
            Field field = Vault.class.getDeclaredField("services");
            field.setAccessible(true);
            return (Services) field.get(vault);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
