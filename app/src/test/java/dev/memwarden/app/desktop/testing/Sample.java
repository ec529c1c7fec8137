package dev.memwarden.app.desktop.testing;

import dev.memwarden.app.sample.SampleVault;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The sample vault, built once for all tests and copied for each. */
public final class Sample {
    private static Path original;

    private Sample() {}

    public static synchronized Vault openCopyIn(Path folder) {
        try {
            if (original == null) {
                original = Files.createTempDirectory(Files.createDirectories(Path.of("target")), "sample");
                SampleVault.create(original, TestVaults.options(), Progress.NONE)
                        .close();
            }
            Files.createDirectories(folder);
            try (Stream<Path> files = Files.list(original)) {
                for (Path file : files.toList()) {
                    Files.copy(file, folder.resolve(file.getFileName()));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Vault.open(folder, Credential.passphrase(SampleVault.PASSPHRASE.toCharArray()), TestVaults.options());
    }
}
