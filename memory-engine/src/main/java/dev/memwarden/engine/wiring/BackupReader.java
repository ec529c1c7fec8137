package dev.memwarden.engine.wiring;

import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.connector.Connector;
import java.nio.file.Path;

/** Reads another vault's backup as a source. It opens a vault itself, so it is handed in from above. */
public interface BackupReader extends Connector {
    /** Makes the reader for a vault that runs with those options. */
    @FunctionalInterface
    interface Factory {
        BackupReader create(VaultOptions options);
    }

    boolean recognises(Path file);
}
