package dev.memwarden.engine.slots;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.approval.Act;
import dev.memwarden.engine.keys.Ciphers;
import dev.memwarden.engine.keys.KeyFiles;
import dev.memwarden.engine.keys.KeySlot;
import dev.memwarden.engine.keys.KeyToken;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.keys.RecoveryKey;
import dev.memwarden.engine.keys.SlotEditor;
import dev.memwarden.engine.keys.SlotFile;
import dev.memwarden.engine.keys.SlotKind;
import dev.memwarden.engine.keys.SlotLabel;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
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
     * @param gateway whether that host also reaches the users of chat platforms
     * @param keychains how many keychains remember this person's unlock
     */
    public record Entry(
            String id,
            String name,
            SlotKind kind,
            @Nullable Scope scope,
            boolean gateway,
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
        return change("key.add", editor -> {
            SlotEditor.Edit edit =
                    editor.addPerson(name, kind, passphrase, engine.options().keyCost());
            if (kind == SlotKind.OFFICER) {
                engine.privacy().approvals(engine.caller()).require(Act.ADD_OFFICER, name.strip(), name.strip());
            }
            return edit;
        });
    }

    /**
     * Writes a key file with which a host unlocks unattended, in that scope alone, and returns the slot's id. A host of
     * the same name and scope keeps its slot, and its earlier key file stops working.
     */
    public String addHost(String name, Scope scope, Path keyFile) {
        return addHost(SlotLabel.checked(name, scope), keyFile);
    }

    /** As for any host, but this one also serves the users of chat platforms, whose ids are {@code platform:id}. */
    public String addGateway(String name, Scope scope, Path keyFile) {
        return addHost(SlotLabel.checked(name, scope).asGateway(), keyFile);
    }

    private String addHost(SlotLabel label, Path keyFile) {
        engine.requireOfficer();

        return engine.db().maintain(locked -> {
            SlotEditor editor = editor();
            KeyToken token = KeyToken.generate(keyring.vaultId(), editor.hostSlot(label));
            SlotEditor.Edit edit = editor.addHost(label, token);
            KeyFiles.replace(engine.outputs(), keyFile, token, () -> apply("key.add", edit));
            return edit.slotId();
        });
    }

    /** Stops a key at once, also in running processes. Its holder may have kept the database key, so rotate next. */
    public void revoke(String slotId) {
        engine.requireOfficer();
        change("key.revoke", editor -> editor.revoke(slotId));
    }

    /**
     * For an erasure: revokes the hosts' keys that are bound to the subject, and cuts the subject out of every label.
     * Keys of other tenants are left alone, and no person loses their key. A second call changes nothing.
     */
    public void forget(Subject subject) {
        engine.requireOfficer();
        SubjectLabels rule = new SubjectLabels(subject);
        engine.db().maintain(locked -> {
            keyring.reload();
            for (KeySlot slot : keyring.file().slots()) {
                SlotLabel label = label(slot);
                String name = rule.nameWithoutSubject(slot, label);
                if (rule.isBoundToSubject(label)) {
                    apply(
                            "key.revoke",
                            editor().relabel(slot.revoke(engine.clock().instant()), new SlotLabel(name, null)));
                } else if (!name.equals(label.name())) {
                    apply("key.rename", editor().relabel(slot, new SlotLabel(name, label.scope(), label.gateway())));
                }
            }
            return true;
        });
    }

    /**
     * The names and scopes in the slot file, which are encrypted there, so that no search of its bytes sees them.
     *
     * @param tenant leaves out the keys of other tenants; null for all
     */
    public List<String> labels(@Nullable String tenant) {
        engine.requirePerson();
        return keyring.file().slots().stream()
                .flatMap(slot -> SubjectLabels.texts(slot.kind(), label(slot), tenant))
                .distinct()
                .toList();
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
        change("key.reset", editor -> {
            SlotEditor.Edit edit =
                    editor.setPassphrase(slotId, next, engine.options().keyCost());
            if (!slotId.equals(engine.actor().id())) {
                engine.privacy()
                        .approvals(engine.caller())
                        .require(Act.SET_PASSPHRASE, find(slotId).name(), slotId);
            }
            return edit;
        });
    }

    /** Returns a new recovery key, which cannot be shown again. The old one stops working. */
    public String replaceRecoveryKey() {
        engine.requireOfficer();
        byte[] secret = Ciphers.random(RecoveryKey.SECRET_BYTES);
        change("key.recovery", editor -> editor.replaceRecoveryKey(secret));
        return RecoveryKey.format(secret);
    }

    /**
     * Hands a keychain a random secret that, given as a passphrase, unlocks as the same person. If the keychain throws,
     * the vault is unchanged.
     */
    public void addKeychainSecret(Consumer<String> keychain) {
        engine.requirePerson();
        KeyToken token = KeyToken.generate(keyring.vaultId(), engine.actor().id());
        keychain.accept(token.line());
        change("key.keychain_add", editor -> editor.addKeychain(token));
    }

    /** Makes every keychain's secret for this person worthless. Their slot is locked anew, which takes their passphrase. */
    public void dropKeychainSecrets(Credential passphrase) {
        engine.requirePerson();
        change(
                "key.keychain_drop",
                editor -> editor.dropKeychains(passphrase, engine.options().keyCost()));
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

    private String change(String action, Function<SlotEditor, SlotEditor.Edit> work) {
        return engine.db().maintain(locked -> apply(action, work.apply(editor())));
    }

    /** The audit entry goes first: a crash may then leave an entry with no change, but never the reverse. */
    private String apply(String action, SlotEditor.Edit edit) {
        SlotKind kind = Objects.requireNonNull(edit.file().slot(edit.slotId())).kind();
        engine.db().run(sql -> engine.audit().append(sql, action, edit.slotId(), Map.of("kind", kind)));
        keyring.apply(edit);
        engine.db().run(sql -> recordGeneration(sql, keyring));
        return edit.slotId();
    }

    SlotEditor editor() {
        if (engine.db().read(sql -> rolledBack(sql, keyring))) {
            throw SlotFile.damaged("it was replaced by an older copy");
        }
        return new SlotEditor(keyring, engine.clock().instant());
    }

    private SlotLabel label(KeySlot slot) {
        return SlotLabel.open(slot, keyring.vaultId(), keyring.secrets());
    }

    private Entry entry(KeySlot slot) {
        SlotLabel label = label(slot);
        return new Entry(
                slot.id(),
                label.name(),
                slot.kind(),
                label.scope(),
                label.gateway(),
                Instant.ofEpochMilli(slot.createdAt()),
                slot.revoked() ? Instant.ofEpochMilli(slot.revokedAt()) : null,
                slot.kind().isPerson() ? Math.max(0, slot.locks().size() - 1) : 0);
    }
}
