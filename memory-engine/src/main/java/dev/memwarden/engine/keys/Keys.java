package dev.memwarden.engine.keys;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Who can open the vault. A crash in any change leaves the old keys or the new ones working. */
public final class Keys {
    private static final String GENERATION = "keys.generation";

    /**
     * One key slot.
     *
     * @param id what the audit log records as the actor
     * @param scope what a live host's key is bound to
     * @param keychains how many keychains remember this person's unlock
     */
    public record Entry(
            String id,
            String name,
            SlotKind kind,
            @Nullable Scope scope,
            Instant createdAt,
            @Nullable Instant revokedAt,
            int keychains) {
        public boolean revoked() {
            return revokedAt != null;
        }
    }

    private final Engine engine;
    private final Keyring keyring;

    public Keys(Engine engine) {
        this.engine = engine;
        this.keyring = engine.keyring();
    }

    /** Every slot, revoked ones too, oldest first. */
    public List<Entry> list() {
        engine.requirePerson();
        keyring.checkStanding();
        return keyring.file().slots().stream().map(this::entry).toList();
    }

    /** Names by slot id, for reading the audit log. */
    public Map<String, String> names() {
        engine.requirePerson();
        return keyring.names();
    }

    /** The live slot with that id or name. */
    public Entry find(String idOrName) {
        List<Entry> found = list().stream()
                .filter(entry -> !entry.revoked())
                .filter(entry -> entry.id().equals(idOrName) || entry.name().equalsIgnoreCase(idOrName.strip()))
                .toList();
        if (found.size() > 1) {
            throw VaultException.badInput("Several keys have that name. Give the id of the one you mean.");
        }
        return found.stream()
                .findFirst()
                .orElseThrow(() -> new VaultException(Reason.NOT_FOUND, "No key in use has that name or id."));
    }

    /** Of the key that signs this vault's certificates, reports and chain heads. */
    public String fingerprint() {
        return keyring.fingerprint();
    }

    /** Adds an officer or an auditor, and returns the slot's id. */
    public String addPerson(String name, SlotKind kind, Credential passphrase) {
        engine.requireOfficer();
        return change(
                "key.add",
                editor -> editor.addPerson(
                        name, kind, passphrase, engine.options().keyCost()));
    }

    /**
     * Writes a key file with which a host unlocks unattended, in that scope alone, and returns the slot's id. A host of
     * the same name and scope keeps its slot, and its earlier key file stops working.
     */
    public String addHost(String name, Scope scope, Path keyFile) {
        engine.requireOfficer();
        KeyFiles.requireWritable(keyFile, engine.folder());
        return change(
                "key.add",
                editor -> editor.addHost(name, scope, slotId -> {
                    KeyToken token = KeyToken.generate(keyring.vaultId(), slotId);
                    KeyFiles.write(keyFile, token);
                    return token;
                }));
    }

    /** Stops a key at once, also in running processes. Its holder may have kept the database key, so rotate next. */
    public void revoke(String slotId) {
        engine.requireOfficer();
        change("key.revoke", editor -> editor.revoke(slotId));
    }

    /** Changes the passphrase of whoever unlocked the vault. Keychains forget the unlock. */
    public void changePassphrase(Credential next) {
        engine.requirePerson();
        change(
                "key.passphrase",
                editor -> editor.setPassphrase(
                        engine.actor().id(), next, engine.options().keyCost()));
    }

    /** Sets a person's passphrase without the old one: for another officer, or after unlocking with the recovery key. */
    public void resetPassphrase(String slotId, Credential next) {
        engine.requireOfficer();
        change(
                "key.reset",
                editor -> editor.setPassphrase(slotId, next, engine.options().keyCost()));
    }

    /** Returns a new recovery key, which cannot be shown again. The old one stops working. */
    public String replaceRecoveryKey() {
        engine.requireOfficer();
        byte[] secret = Ciphers.random(RecoveryKey.SECRET_BYTES);
        change("key.recovery", editor -> editor.replaceRecoveryKey(secret));
        return RecoveryKey.format(secret);
    }

    /** Returns a random secret for a keychain to hold. Given as a passphrase, it unlocks as the same person. */
    public String addKeychainSecret() {
        engine.requirePerson();
        KeyToken token = KeyToken.generate(keyring.vaultId(), engine.actor().id());
        change("key.keychain_add", editor -> editor.addKeychain(token));
        return token.line();
    }

    /** Makes every keychain's secret for this person worthless. */
    public void dropKeychainSecrets() {
        engine.requirePerson();
        change("key.keychain_drop", SlotEditor::dropKeychains);
    }

    /** Encrypts the database under a new key. Other processes wait, then go on with it. Nobody's secret changes. */
    public void rotate() {
        engine.requireOfficer();
        new Rotation(engine, this).run();
    }

    /** The database key as 64 hex digits, which open {@code vault.db} in stock SQLCipher 4. Showing it is audited. */
    public String rawKey() {
        engine.requireOfficer();
        engine.db().run(sql -> engine.audit().append(sql, "key.show", "", Map.of()));
        return HexFormat.of().formatHex(Rotation.keyInUse(engine));
    }

    /** Whether the slot file is older than the database knows it to be, as when a revocation was undone. */
    public static boolean rolledBack(Sql sql, Keyring keyring) {
        long recorded = sql.number("SELECT CAST(value AS INTEGER) FROM setting WHERE key = ?", GENERATION);
        keyring.reload();
        return keyring.generation() < recorded;
    }

    /** For a database that is given this slot file on purpose, by a change, a restore or a repair. */
    public static void recordGeneration(Sql sql, Keyring keyring) {
        Settings.put(sql, GENERATION, Long.toString(keyring.generation()));
    }

    /** The audit entry goes first: a crash may then leave an entry with no change, but never the reverse. */
    private String change(String action, Function<SlotEditor, SlotEditor.Edit> work) {
        return engine.db().maintain(locked -> {
            SlotEditor.Edit edit = work.apply(editor());
            SlotKind kind =
                    Objects.requireNonNull(edit.file().slot(edit.slotId())).kind();
            engine.db().run(sql -> engine.audit().append(sql, action, edit.slotId(), Map.of("kind", kind)));
            keyring.apply(edit);
            engine.db().run(sql -> recordGeneration(sql, keyring));
            return edit.slotId();
        });
    }

    SlotEditor editor() {
        if (engine.db().read(sql -> rolledBack(sql, keyring))) {
            throw SlotFile.damaged("it was replaced by an older copy");
        }
        return new SlotEditor(keyring, engine.clock().instant());
    }

    private Entry entry(Slot slot) {
        SlotLabel label = SlotLabel.open(slot, keyring.vaultId(), keyring.secrets());
        return new Entry(
                slot.id(),
                label.name(),
                slot.kind(),
                label.scope(),
                Instant.ofEpochMilli(slot.createdAt()),
                slot.revoked() ? Instant.ofEpochMilli(slot.revokedAt()) : null,
                slot.kind().isPerson() ? Math.max(0, slot.locks().size() - 1) : 0);
    }
}
