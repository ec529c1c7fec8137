package dev.memwarden.engine.slots;

import dev.memwarden.engine.files.Workspace;
import dev.memwarden.engine.keys.Ciphers;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.keys.SlotEditor;
import dev.memwarden.engine.keys.VaultKeys;
import dev.memwarden.engine.store.CipherPages;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.DatabaseFiles;
import dev.memwarden.engine.wiring.Engine;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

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
    private final Engine engine;
    private final Keys keys;
    private final Keyring keyring;

    Rotation(Engine engine, Keys keys) {
        this.engine = engine;
        this.keys = keys;
        this.keyring = engine.keyring();
    }

    /** Completes a rotation that a crash cut short. It needs an officer. */
    public static void finishInterrupted(Engine engine) {
        if (engine.keyring().databaseKeys().size() > 1) {
            new Rotation(engine, engine.operations().keys(engine.caller())).run();
        }
    }

    /** The key that the database is under, which during an unfinished rotation may be either. */
    public static byte[] keyInUse(Engine engine) {
        return engine.db()
                .readRaw(file -> CipherPages.keyOf(file, engine.keyring().databaseKeys()));
    }

    void run() {
        engine.db().exclusively(() -> {
            SlotEditor editor = keys.editor();
            List<byte[]> old = keyring.databaseKeys();
            byte[] fresh = VaultKeys.newKey();
            try (Workspace workspace = Workspace.in(engine.folder())) {
                Path copy = workspace.resolve(Database.FILE_NAME);
                engine.db().run(sql -> engine.audit().append(sql, "key.rotate", "", Map.of()));
                engine.db().maintain(sql -> DatabaseFiles.copy(sql, copy, fresh));
                keyring.apply(editor.setDatabaseKeys(join(List.of(fresh), old), keyring.secrets().retiredKeys));
                engine.db().disconnect();
                DatabaseFiles.install(copy, engine.folder());
            }
            keyring.apply(keys.editor().setDatabaseKeys(List.of(fresh), join(old, keyring.secrets().retiredKeys)));
            engine.db().run(sql -> Keys.recordGeneration(sql, keyring));
            Ciphers.wipe(fresh);
            engine.paths().copies().carryKeys();
            return true;
        });
    }

    private static List<byte[]> join(List<byte[]> first, List<byte[]> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
