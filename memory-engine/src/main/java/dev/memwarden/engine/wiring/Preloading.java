package dev.memwarden.engine.wiring;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.index.Embeddings;
import dev.memwarden.engine.keys.KeyRehearsal;
import dev.memwarden.engine.store.CipherConnections;
import java.util.List;

/** The part of opening a vault that needs neither the vault nor a secret. */
public final class Preloading {
    private Preloading() {}

    public static void run(VaultOptions options) {
        List<Runnable> steps = List.of(
                KeyRehearsal::run,
                CipherConnections::loadLibrary,
                () -> new KeyedHash(new byte[1]).of("rehearsal"),
                () -> Embeddings.embedderFor(options.embedder(), options.embeddingCacheSize())
                        .embed("rehearsal"));
        for (Runnable step : steps) {
            try {
                step.run();
            } catch (VaultException e) {
                // Opening meets the same fault, and has someone to tell.
            }
        }
    }

    /** Only the model, which a short-lived process can load on another thread while its vault opens. */
    public static void model(VaultOptions options) {
        try {
            Embeddings.embedderFor(options.embedder(), options.embeddingCacheSize())
                    .info();
        } catch (VaultException unusable) {
            // The first use of the model reports it.
        }
    }
}
