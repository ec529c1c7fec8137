package dev.memwarden.engine.backup;

import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.files.Workspace;
import dev.memwarden.engine.keys.KeySlots;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.slots.SlotChanges;
import dev.memwarden.engine.store.CipherPages;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.DatabaseFiles;
import dev.memwarden.engine.wiring.Engine;
import dev.memwarden.engine.wiring.Opening;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;

/** The vault that a restore replaced. It may hold memories that exist nowhere else, so it is kept up, not deleted. */
public final class ReplacedVault {

    private final Path folder;
    private final Path vaultFolder;
    private final Keyring keyring;
    private final VaultOptions options;

    public ReplacedVault(Path folder, Path vaultFolder, Keyring keyring, VaultOptions options) {
        this.folder = folder;
        this.vaultFolder = vaultFolder;
        this.keyring = keyring;
        this.options = options;
    }

    /** Puts it under today's database key and slots, so that a rotation and a revocation hold there too. */
    public void takeKeys() {
        byte[] current = keyring.databaseKeys().get(0);
        try (Database copy = new Database(folder, keyring::everyDatabaseKey, options.journalSizeLimit());
                Workspace workspace = Workspace.in(vaultFolder)) {
            copy.exclusively(() -> {
                if (!Arrays.equals(
                        current, copy.readRaw(file -> CipherPages.keyOf(file, keyring.everyDatabaseKey())))) {
                    Path encrypted = copy.maintain(
                            sql -> DatabaseFiles.copy(sql, workspace.resolve(Database.FILE_NAME), current));
                    copy.disconnect();
                    DatabaseFiles.install(encrypted, folder);
                }
                DatabaseFiles.copyIfPresent(
                        vaultFolder.resolve(KeySlots.FILE_NAME), workspace.resolve(KeySlots.FILE_NAME));
                DatabaseFiles.move(workspace.resolve(KeySlots.FILE_NAME), folder.resolve(KeySlots.FILE_NAME));
                return true;
            });
        }
    }

    /** Hands it, opened, to whoever applies the erasures in its ledger. */
    public void applyLedger(Consumer<Engine> replay) {
        takeKeys();
        try (Engine copy = Opening.bare(folder, keyring.in(folder), options, BackupConnector::new)) {
            copy.db().run(sql -> SlotChanges.recordGeneration(sql, copy.keyring()));
            copy.privacy().ledger().mend();
            replay.accept(copy);
        }
    }
}
