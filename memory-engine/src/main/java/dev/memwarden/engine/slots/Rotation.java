package dev.memwarden.engine.slots;

import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.files.Workspace;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.keys.SlotEditor;
import dev.memwarden.engine.store.CipherPages;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.DatabaseFiles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/**
 * Changes the database key. Each step is atomic, and after each the slot file holds a key that opens the database:
 *
 * <ol>
 *   <li>copy the database under a key that is only in memory, so that a copy left by a crash is noise;
 *   <li>give every slot the new key beside the old;
 *   <li>move the copy into place;
 *   <li>take the old key from all slots but the officers', who need it for older backups.
 * </ol>
 */
public final class Rotation {
    private final Path folder;
    private final Database db;
    private final AuditChain audit;
    private final Keyring keyring;
    private final SlotChanges changes;
    private final Runnable rekeyCopies;

    public Rotation(
            Path folder, Database db, AuditChain audit, Keyring keyring, SlotChanges changes, Runnable rekeyCopies) {
        this.folder = folder;
        this.db = db;
        this.audit = audit;
        this.keyring = keyring;
        this.changes = changes;
        this.rekeyCopies = rekeyCopies;
    }

    /** The key that the database is under, which during an unfinished rotation may be either. Showing it is audited. */
    byte[] showKey(Caller.Officer officer) {
        db.run(officer, sql -> audit.append(sql, "key.show", "", Map.of()));
        return db.readRaw(file -> CipherPages.keyOf(file, keyring.databaseKeys()));
    }

    /** It also completes a rotation that a crash cut short. */
    public void run(Caller.Officer officer) {
        db.exclusively(() -> {
            SlotEditor editor = changes.editor();

            byte[] fresh = SlotEditor.newDatabaseKey();
            try (Workspace workspace = Workspace.in(folder)) {
                Path copy = workspace.resolve(Database.FILE_NAME);
                db.run(officer, sql -> audit.append(sql, "key.rotate", "", Map.of()));
                db.maintain(sql -> DatabaseFiles.copy(sql, copy, fresh));
                editor.addDatabaseKey(fresh).write();
                db.disconnect();
                DatabaseFiles.install(copy, folder);
            }
            changes.editor().retireOlderDatabaseKeys().write();
            db.run(sql -> SlotChanges.recordGeneration(sql, keyring));
            Arrays.fill(fresh, (byte) 0);
            rekeyCopies.run();
            return true;
        });
    }
}
