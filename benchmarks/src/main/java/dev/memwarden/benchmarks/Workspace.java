package dev.memwarden.benchmarks;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.files.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A folder for a benchmark's vaults and files: a temporary one that goes on closing, or one that the user keeps. */
public record Workspace(Path folder, boolean temporary) implements AutoCloseable {
    /** Benchmark vaults hold no one's memory. */
    public static final String PASSPHRASE = "a benchmark's passphrase";

    public static Workspace at(@Nullable Path kept) throws IOException {
        return kept != null
                ? new Workspace(Files.createDirectories(kept), false)
                : new Workspace(Files.createTempDirectory("memwarden-benchmark"), true);
    }

    /** Opens or creates a vault as shipped, but with a cheap key derivation and no background threads. */
    public static Vault open(Path folder) {
        return open(folder, options());
    }

    public static Vault open(Path folder, VaultOptions options) {
        try (Credential passphrase = Credential.passphrase(PASSPHRASE.toCharArray())) {
            return Vault.exists(folder)
                    ? Vault.open(folder, passphrase, options)
                    : Vault.create(folder, passphrase, options).vault();
        }
    }

    public static VaultOptions options() {
        return VaultOptions.defaults().withCheapKeys().withBackground(false);
    }

    @Override
    public void close() throws IOException {
        if (temporary) {
            PrivateFiles.deleteTree(folder);
        }
    }
}
