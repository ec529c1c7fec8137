package dev.memwarden.engine.keys;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.files.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code keys.json}.
 *
 * @param generation counts the signed changes, so that an older copy put back can be told
 * @param signature an officer's, over all but the locks: a person may change their own without an officer
 * @param checksum of the bytes that it was read from; empty if it was made in memory
 */
record SlotFile(String vaultId, long generation, List<KeySlot> slots, String signature, String checksum) {
    static final String FORMAT = "memwarden-keys";
    static final int VERSION = 1;
    static final int MAX_BYTES = 16 * 1024 * 1024;

    SlotFile(String vaultId, long generation, List<KeySlot> slots, String signature) {
        this(vaultId, generation, slots, signature, "");
    }

    static SlotFile read(Path folder) {
        try (InputStream in = Files.newInputStream(folder.resolve(KeyFaults.FILE_NAME))) {
            return SlotFileReader.parse(in.readNBytes(MAX_BYTES));
        } catch (IOException e) {
            if (Files.exists(folder.resolve(KeyFaults.FILE_NAME)) || e instanceof AccessDeniedException) {
                throw PrivateFiles.failure("read the vault's key slots", e);
            }
            if (Files.exists(folder.resolve("vault.db"))) {
                throw KeyFaults.damaged("it is missing");
            }
            throw new VaultException(Reason.NO_VAULT, "There is no vault in that folder. Create one with 'init'.", e);
        }
    }

    void write(Path folder) {
        try {
            PrivateFiles.replace(folder.resolve(KeyFaults.FILE_NAME), SlotFileWriter.format(this));
        } catch (IOException e) {
            throw PrivateFiles.failure("write the vault's key slots", e);
        }
    }

    @Nullable
    KeySlot slot(String id) {
        for (KeySlot slot : slots) {
            if (slot.id().equals(id)) {
                return slot;
            }
        }
        return null;
    }

    /** With that slot in the place of the one with its id, or added. */
    SlotFile with(KeySlot changed) {
        List<KeySlot> next = new ArrayList<>(slots);
        next.replaceAll(slot -> slot.id().equals(changed.id()) ? changed : slot);
        if (slot(changed.id()) == null) {
            next.add(changed);
        }
        return new SlotFile(vaultId, generation, List.copyOf(next), signature);
    }

    /** The next generation: those secrets encrypted to every live slot, and signed. */
    SlotFile issue(VaultKeys secrets) {
        List<KeySlot> issued = slots.stream()
                .map(slot -> slot.revoked() ? slot : slot.withEnvelope(envelope(slot, secrets)))
                .toList();
        SlotFile next = new SlotFile(vaultId, generation + 1, issued, "");
        byte[] signed = Signatures.sign(secrets.requireSigningKey(), next.signedPart());
        return new SlotFile(vaultId, next.generation, issued, HexFormat.of().formatHex(signed));
    }

    boolean signedBy(byte[] verifyingKey) {
        return Signatures.verify(verifyingKey, signedPart(), HexFormat.of().parseHex(signature));
    }

    private String envelope(KeySlot slot, VaultKeys secrets) {
        byte[] plain = secrets.encodeFor(slot.kind().role());
        byte[] sealed =
                Ciphers.encryptTo(HexFormat.of().parseHex(slot.publicKey()), plain, slot.context(vaultId, "keyring"));
        Ciphers.wipe(plain);
        return HexFormat.of().formatHex(sealed);
    }

    private byte[] signedPart() {
        StringJoiner lines = new StringJoiner("\n").add(FORMAT + " " + VERSION + " " + vaultId + " " + generation);
        for (KeySlot slot : slots) {
            lines.add(slot.id() + " " + slot.kind().name() + " " + slot.createdAt() + " " + slot.revokedAt());
            lines.add(slot.label()).add(slot.publicKey()).add(slot.envelope());
        }
        return Ciphers.utf8(lines.toString());
    }
}
