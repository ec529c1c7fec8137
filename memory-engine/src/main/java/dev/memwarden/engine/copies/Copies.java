package dev.memwarden.engine.copies;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.approval.Act;
import dev.memwarden.engine.approval.Approvals;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.audit.Copy;
import dev.memwarden.engine.files.Workspace;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Lifetime;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The register of a vault's whole copies, so that an erasure can purge or list each one. */
public final class Copies {
    private static final String REPLACED = "replaced-";
    private static final Pattern REPLACED_NAME = Pattern.compile(REPLACED + "(\\d{1,18})-([0-9a-f]+)");

    private static final Pattern INNER_FOLDER =
            Pattern.compile("(" + REPLACED + "|" + Workspace.PREFIX + ")\\d+-[0-9a-f]+");

    private final Path vaultFolder;
    private final Database db;
    private final AuditChain audit;
    private final Keyring keyring;
    private final Ledger ledger;
    private final Clock clock;
    private final Lifetime lifetime;
    private final long journalSizeLimit;

    public Copies(
            Path vaultFolder,
            Database db,
            AuditChain audit,
            Keyring keyring,
            Ledger ledger,
            Clock clock,
            Lifetime lifetime,
            long journalSizeLimit) {
        this.vaultFolder = vaultFolder;
        this.db = db;
        this.audit = audit;
        this.keyring = keyring;
        this.ledger = ledger;
        this.clock = clock;
        this.lifetime = lifetime;
        this.journalSizeLimit = journalSizeLimit;
    }

    /** The copies that may still exist, oldest first. */
    public List<Copy> list() {
        return all().stream().filter(copy -> copy.destroyedAt() == null).toList();
    }

    /**
     * Carries the ledger to every copy in reach, and deletes any that is half made. A replaced vault that cannot be
     * cleaned stays as a backup does: listed on the certificate, with its ledger up to date.
     *
     * @param replay opens the replaced vault in that folder, and applies its ledger
     */
    public void carryLedger(Consumer<Path> replay) {
        Workspace.children(vaultFolder, Workspace.PREFIX).forEach(Workspace::delete);
        eachReplaced(folder -> {
            ledger.update(folder.resolve(Ledger.FILE_NAME));
            replaced(folder).takeKeys();
            replay.accept(folder);
        });
        updateLedgers();
    }

    /** After a rotation, which is meant to make the old key worthless. */
    public void carryKeys() {
        Workspace.children(vaultFolder, Workspace.PREFIX).forEach(Workspace::delete);
        eachReplaced(folder -> replaced(folder).takeKeys());
    }

    /** Brings the ledger beside each backup up to date, and returns the backups where that could not be done. */
    public List<Copy> updateLedgers() {
        // A vault that is being built, or was replaced, knows less than the one in place.
        if (INNER_FOLDER.matcher(String.valueOf(vaultFolder.getFileName())).matches()) {
            return List.of();
        }
        long entries = db.read(sql -> sql.number("SELECT count(*) FROM ledger_entry"));
        List<Copy> unreached = new ArrayList<>();
        for (Copy copy : list().stream().filter(Copy::ledgerIsBehind).toList()) {
            if (updateLedger(copy.location())) {
                db.run(sql -> sql.update("UPDATE vault_copy SET ledger_entries = ? WHERE id = ?", entries, copy.id()));
            } else {
                unreached.add(copy);
            }
        }
        return unreached;
    }

    public static void registerBackup(Sql sql, String id, Instant at, Path file) {
        sql.update(
                "INSERT INTO vault_copy (id, kind, at, location, ledger_entries) VALUES (?, ?, ?, ?, (SELECT count(*) FROM ledger_entry))",
                id,
                Copy.Kind.BACKUP,
                at,
                file.toAbsolutePath().normalize().toString());
    }

    public static Path ledgerBeside(Path backup) {
        return backup.resolveSibling(backup.getFileName() + ".ledger");
    }

    /** Registers a copy outside the vault's folder. */
    public static void register(Sql sql, String id, Copy.Kind kind, Instant at) {
        sql.update("INSERT OR IGNORE INTO vault_copy (id, kind, at) VALUES (?, ?, ?)", id, kind, at);
    }

    public static Path replacedFolder(Path vaultFolder, String id, Instant at) {
        return vaultFolder.resolve(REPLACED + at.toEpochMilli() + "-" + id);
    }

    public List<Copy> all() {
        List<Copy> copies = new ArrayList<>(local());
        copies.addAll(db.read(sql -> sql.list(
                "SELECT id, kind, at, destroyed_at, location, kind = 'backup' AND destroyed_at IS NULL"
                        + " AND coalesce(ledger_entries, 0) < (SELECT count(*) FROM ledger_entry) FROM vault_copy",
                row -> new Copy(
                        row.getString(1),
                        Texts.constant(Copy.Kind.class, row.getString(2)),
                        Instant.ofEpochMilli(row.getLong(3)),
                        Sql.instant(row, 4),
                        row.getString(5),
                        row.getBoolean(6)))));
        copies.sort(Comparator.comparing(Copy::at));
        return copies;
    }

    public void destroy(Caller.Officer officer, Approvals approvals, String id) {
        Copy copy = list().stream()
                .filter(candidate -> candidate.id().equals(id))
                .findFirst()
                .orElseThrow(
                        () -> new VaultException(VaultException.Reason.NOT_FOUND, "There is no copy with that id."));
        if (copy.kind() == Copy.Kind.REPLACED) {
            approvals.require(
                    Act.DELETE_COPY,
                    "The vault that was replaced at " + copy.at().truncatedTo(ChronoUnit.SECONDS),
                    id);
            Workspace.delete(replacedFolder(vaultFolder, id, copy.at()));
        }
        db.run(officer, sql -> {
            sql.update("UPDATE vault_copy SET destroyed_at = ? WHERE id = ?", clock.instant(), id);
            audit(sql, copy);
        });
    }

    private boolean updateLedger(@Nullable String location) {
        try {
            if (location == null || !Files.isRegularFile(Path.of(location))) {
                return false;
            }
            ledger.update(ledgerBeside(Path.of(location)));
            return true;
        } catch (VaultException | InvalidPathException outOfReach) {
            return false;
        }
    }

    private void eachReplaced(Consumer<Path> work) {
        for (Copy copy : local()) {
            try {
                work.accept(replacedFolder(vaultFolder, copy.id(), copy.at()));
            } catch (VaultException fault) {
                db.run(sql -> audit.append(sql, "backup.unreached", copy.id(), Map.of("reason", fault.reason())));
                lifetime.warn("The vault that a restore replaced (copy " + copy.id()
                        + ") is as it was. Delete it once you no longer need it. " + fault.getMessage());
            }
        }
    }

    private ReplacedVault replaced(Path folder) {
        return new ReplacedVault(folder, vaultFolder, keyring, journalSizeLimit);
    }

    private void audit(Sql sql, Copy copy) {
        audit.append(sql, "backup.destroy", copy.id(), Map.of("kind", copy.kind()));
    }

    /** The folder is its own register, so no crash can leave one of these unlisted. */
    private List<Copy> local() {
        return Workspace.children(vaultFolder, REPLACED).stream()
                .map(folder -> REPLACED_NAME.matcher(String.valueOf(folder.getFileName())))
                .filter(Matcher::matches)
                .map(name -> new Copy(
                        name.group(2),
                        Copy.Kind.REPLACED,
                        Instant.ofEpochMilli(Long.parseLong(name.group(1))),
                        null,
                        null,
                        false))
                .toList();
    }
}
