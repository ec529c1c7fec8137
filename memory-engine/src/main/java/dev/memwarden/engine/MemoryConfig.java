package dev.memwarden.engine;

import dev.memwarden.engine.config.ConfigReader;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What a {@code memory_config.yaml} says.
 *
 * <pre>{@code
 * MemoryConfig config = MemoryConfig.load(Path.of("memory_config.yaml"));
 * Vault vault = Vault.open(config.vault().orElseThrow(), credential, config.options());
 * }</pre>
 *
 * @param vault the vault's folder, if the file names one
 */
public record MemoryConfig(Optional<Path> vault, VaultOptions options) {
    public static MemoryConfig defaults() {
        return new MemoryConfig(Optional.empty(), VaultOptions.defaults());
    }

    /**
     * Reads the file. Paths in it are relative to its folder.
     *
     * @throws VaultException {@code BAD_INPUT}, naming the line of every unknown key and bad value
     */
    public static MemoryConfig load(Path file) {
        return ConfigReader.read(file, MemoryConfig::new);
    }
}
