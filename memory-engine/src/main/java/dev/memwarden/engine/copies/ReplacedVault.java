package dev.memwarden.engine.copies;

import dev.memwarden.engine.files.Workspace;
import dev.memwarden.engine.keys.KeySlots;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.store.CipherPages;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.DatabaseFiles;
import java.nio.file.Path;
import java.util.Arrays;

/** The vault that a restore replaced. It may hold memories that exist nowhere else, so it is kept up, not deleted. */
final class ReplacedVault {

    private final Path folder;
    private final Path vaultFolder;
    private final Keyring keyring;
    private final long journalSizeLimit;

    ReplacedVault(Path folder, Path vaultFolder, Keyring keyring, long journalSizeLimit) {
        this.folder = folder;
        this.vaultFolder = vaultFolder;
        this.keyring = keyring;
        this.journalSizeLimit = journalSizeLimit;
    }

    /** Puts it under today's database key and slots, so that a rotation and a revocation hold there too. */
    void takeKeys() {
        byte[] current = keyring.databaseKeys().get(0);
        try (Database copy = new Database(folder, keyring::everyDatabaseKey, journalSizeLimit);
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
}
