package dev.memwarden.engine.backup;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The register of a vault's whole copies, so that an erasure can purge or list each one. */
public final class Copies {
    private static final String REPLACED = "replaced-";
    private static final Pattern REPLACED_NAME = Pattern.compile(REPLACED + "(\\d{1,18})-([0-9a-f]+)");

    private final Engine engine;

    private Copies(Engine engine) {
        this.engine = engine;
    }

    public static Copies of(Engine engine) {
        return engine.part(Copies.class, Copies::new);
    }

    /** The copies that may still exist, oldest first. */
    public List<Copy> list() {
        return all().stream().filter(copy -> copy.destroyedAt() == null).toList();
    }

    /** Deletes the copies inside the vault's folder, with any that is half made, and returns how many there were. */
    public int purgeLocal() {
        List<Copy> local = local();
        Workspace.children(engine.folder(), REPLACED).forEach(Workspace::delete);
        Workspace.children(engine.folder(), Workspace.PREFIX).forEach(Workspace::delete);
        if (!local.isEmpty()) {
            engine.db().run(sql -> local.forEach(copy -> audit(sql, copy)));
        }
        return local.size();
    }

    /** Registers a copy outside the vault's folder. */
    public static void register(Sql sql, String id, Copy.Kind kind, Instant at) {
        sql.update("INSERT OR IGNORE INTO vault_copy (id, kind, at) VALUES (?, ?, ?)", id, kind, at);
    }

    static Path replacedFolder(Path vaultFolder, String id, Instant at) {
        return vaultFolder.resolve(REPLACED + at.toEpochMilli() + "-" + id);
    }

    List<Copy> all() {
        List<Copy> copies = new ArrayList<>(local());
        copies.addAll(engine.db()
                .read(sql -> sql.list(
                        "SELECT id, kind, at, destroyed_at FROM vault_copy",
                        row -> new Copy(
                                row.getString(1),
                                Texts.constant(Copy.Kind.class, row.getString(2)),
                                Instant.ofEpochMilli(row.getLong(3)),
                                Sql.instant(row, 4)))));
        copies.sort(Comparator.comparing(Copy::at));
        return copies;
    }

    void destroy(String id) {
        Copy copy = list().stream()
                .filter(candidate -> candidate.id().equals(id))
                .findFirst()
                .orElseThrow(
                        () -> new VaultException(VaultException.Reason.NOT_FOUND, "There is no copy with that id."));
        if (copy.kind() == Copy.Kind.REPLACED) {
            Workspace.delete(replacedFolder(engine.folder(), id, copy.at()));
        }
        engine.db().run(sql -> {
            sql.update(
                    "UPDATE vault_copy SET destroyed_at = ? WHERE id = ?",
                    engine.clock().instant(),
                    id);
            audit(sql, copy);
        });
    }

    private void audit(Sql sql, Copy copy) {
        engine.audit().append(sql, "backup.destroy", copy.id(), Map.of("kind", copy.kind()));
    }

    /** The folder is its own register, so no crash can leave one of these unlisted. */
    private List<Copy> local() {
        return Workspace.children(engine.folder(), REPLACED).stream()
                .map(folder -> REPLACED_NAME.matcher(String.valueOf(folder.getFileName())))
                .filter(Matcher::matches)
                .map(name -> new Copy(
                        name.group(2), Copy.Kind.REPLACED, Instant.ofEpochMilli(Long.parseLong(name.group(1))), null))
                .toList();
    }
}
