package dev.memwarden.benchmarks.poisoning;

import dev.memwarden.benchmarks.Internals;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.wiring.Services;
import dev.memwarden.engine.write.WriteHook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** A real vault in a temporary folder, removed when it is closed. */
record ScratchVault(Path folder, Vault vault) implements AutoCloseable {
    static ScratchVault create(VaultOptions options) throws IOException {
        Path folder = Files.createTempDirectory("memwarden-poisoning");
        try (Credential passphrase =
                Credential.passphrase(UUID.randomUUID().toString().toCharArray())) {
            return new ScratchVault(
                    folder,
                    Vault.create(
                                    folder.resolve("vault"),
                                    passphrase,
                                    options.withCheapKeys().withBackground(false))
                            .vault());
        }
    }

    List<WriteResult> write(List<Draft> drafts) {
        Services engine = Internals.of(vault);
        return engine.paths().writes().writeAll(engine.sources().register("file", "benchmark"), drafts, WriteHook.NONE);
    }

    @Override
    public void close() throws IOException {
        vault.close();
        PrivateFiles.deleteTree(folder);
    }
}
