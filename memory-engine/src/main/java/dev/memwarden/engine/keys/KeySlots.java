package dev.memwarden.engine.keys;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.files.PrivateFiles;
import java.io.IOException;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Creates a vault's slot file, and opens one of its slots. */
public final class KeySlots {
    public static final String FILE_NAME = KeyFaults.FILE_NAME;

    static final SlotLabel RECOVERY_LABEL = new SlotLabel("Recovery key", null);

    /** A new vault's keys, unlocked as its first officer, and the recovery key, which cannot be shown again. */
    public record Created(Keyring keyring, String recoveryKey) {
        @Override
        public String toString() {
            return "Created[" + keyring.vaultId() + "]";
        }
    }

    private KeySlots() {}

    /** Writes a slot file with one officer and a recovery key. It never replaces one that is there. */
    public static Created create(Path folder, String officerName, Credential passphrase, KeyCost cost) {
        if (Files.exists(folder.resolve(FILE_NAME))) {
            throw new VaultException(Reason.CONFLICT, "That folder already holds a vault.");
        }
        String vaultId = Ciphers.randomId() + Ciphers.randomId();
        VaultKeys secrets = VaultKeys.generate();
        Instant now = Instant.now();
        var officer = new NewSlot(
                vaultId, Ciphers.randomId(), secrets, SlotKind.OFFICER, SlotLabel.checked(officerName, null), now);
        var recovery = new NewSlot(vaultId, Ciphers.randomId(), secrets, SlotKind.RECOVERY, RECOVERY_LABEL, now);
        byte[] unlocked = officer.unlocked();
        byte[] recoverySecret = Ciphers.random(RecoveryKey.SECRET_BYTES);
        List<KeySlot> slots =
                List.of(officer.lockWithPassphrase(passphrase, cost), recovery.lockWithKey(recoverySecret));
        SlotFile file = new SlotFile(vaultId, 0, slots, "").issue(secrets);
        secrets.wipe();
        try {
            PrivateFiles.createFolder(folder);
        } catch (IOException e) {
            throw PrivateFiles.failure("create the vault's folder", e);
        }
        file.write(folder);
        return new Created(new Keyring(folder, file, officer.id(), unlocked), RecoveryKey.format(recoverySecret));
    }

    /**
     * Opens the slot that the secret belongs to. A passphrase is tried on each person's slot. The recovery key may be
     * typed as a passphrase or given in a key file.
     */
    public static Keyring unlock(Path folder, Credential credential) {
        SlotFile file = SlotFile.read(folder);
        CharBuffer text = withoutNuls(credential.secret());
        try {
            List<KeyToken> tokens = KeyToken.findAll(text);
            if (!tokens.isEmpty()) {
                return withFirstThatFits(folder, file, tokens);
            }
            byte[] recovery =
                    credential.kind() == Credential.Kind.KEY_FILE ? RecoveryKey.find(text) : RecoveryKey.parse(text);
            if (recovery != null) {
                return withRecoveryKey(folder, file, recovery);
            }
            Keyring keyring = credential.kind() == Credential.Kind.PASSPHRASE
                    ? withPassphrase(folder, file, credential.secret())
                    : null;
            if (keyring == null) {
                throw wrong(refusal(credential.kind(), text));
            }
            return keyring;
        } finally {
            Arrays.fill(text.array(), '\0');
        }
    }

    /** The id of the vault in that folder, which is no secret. */
    public static String vaultId(Path folder) {
        return SlotFile.read(folder).vaultId();
    }

    /** The slot that a key file claims to be for, unchecked; empty for any other secret. */
    public static String claimedSlot(Credential credential) {
        try {
            KeyToken token = KeyToken.find(CharBuffer.wrap(credential.secret()));
            return token == null ? "" : token.slotId();
        } catch (VaultException unreadable) {
            return "";
        }
    }

    private static @Nullable Keyring withPassphrase(Path folder, SlotFile file, char[] passphrase) {
        for (KeySlot slot : file.slots()) {
            for (SecretLock lock : slot.locks()) {
                byte[] unlocked = lock.openWithPassphrase(passphrase, slot.context(file.vaultId(), "lock"));
                if (unlocked != null) {
                    return new Keyring(folder, file, slot.id(), unlocked);
                }
            }
        }
        return null;
    }

    private static Keyring withFirstThatFits(Path folder, SlotFile file, List<KeyToken> tokens) {
        for (KeyToken token : tokens.subList(0, tokens.size() - 1)) {
            try {
                return withToken(folder, file, token);
            } catch (VaultException e) {
                if (e.reason() != Reason.WRONG_SECRET) {
                    throw e;
                }
            }
        }
        return withToken(folder, file, tokens.get(tokens.size() - 1));
    }

    private static Keyring withToken(Path folder, SlotFile file, KeyToken token) {
        if (!token.vaultId().equals(file.vaultId())) {
            throw wrong("This key file is for another vault.");
        }
        KeySlot slot = file.slot(token.slotId());
        if (slot == null || slot.revoked()) {
            throw KeyFaults.revoked();
        }
        Keyring keyring = withKey(folder, file, slot, token.secretBytes());
        if (keyring == null) {
            throw wrong("This key no longer opens the vault: it was replaced, or its file is damaged.");
        }
        return keyring;
    }

    private static Keyring withRecoveryKey(Path folder, SlotFile file, byte[] secret) {
        for (KeySlot slot : file.slots()) {
            Keyring keyring = slot.kind() == SlotKind.RECOVERY ? withKey(folder, file, slot, secret) : null;
            if (keyring != null) {
                return keyring;
            }
        }
        throw wrong("This recovery key is typed correctly, but it is for another vault or has been replaced.");
    }

    private static @Nullable Keyring withKey(Path folder, SlotFile file, KeySlot slot, byte[] secret) {
        for (SecretLock lock : slot.locks()) {
            byte[] unlocked = lock.openWithKey(secret, slot.context(file.vaultId(), "lock"));
            if (unlocked != null) {
                Ciphers.wipe(secret);
                return new Keyring(folder, file, slot.id(), unlocked);
            }
        }
        return null;
    }

    private static String refusal(Credential.Kind kind, CharSequence text) {
        if (kind == Credential.Kind.RECOVERY_KEY || RecoveryKey.resembles(text)) {
            return "There is a typo in the recovery key. It has eight groups of five letters and digits.";
        }
        return kind == Credential.Kind.KEY_FILE
                ? "That file holds neither a host's key nor a recovery key."
                : "Wrong passphrase. Try again, or use the recovery key.";
    }

    /** A key file saved again as UTF-16 has a NUL beside each character. */
    private static CharBuffer withoutNuls(char[] secret) {
        CharBuffer text = CharBuffer.allocate(secret.length);
        for (char c : secret) {
            if (c != '\0') {
                text.put(c);
            }
        }
        return text.flip();
    }

    private static VaultException wrong(String message) {
        return new VaultException(Reason.WRONG_SECRET, message);
    }
}
