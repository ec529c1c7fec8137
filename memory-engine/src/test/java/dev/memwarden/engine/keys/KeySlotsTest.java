package dev.memwarden.engine.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

class KeySlotsTest {
    @TempDir
    Path folder;

    private KeySlots.Created create(String passphrase) {
        return KeySlots.create(
                folder, "Imke Vandersloot", Credential.passphrase(passphrase.toCharArray()), KeyCost.TEST);
    }

    private Keyring unlock(String secret) {
        return KeySlots.unlock(folder, Credential.passphrase(secret.toCharArray()));
    }

    private void assertRefused(String secret, Reason reason, String message) {
        assertThatThrownBy(() -> unlock(secret))
                .isInstanceOfSatisfying(
                        VaultException.class, e -> assertThat(e.reason()).isEqualTo(reason))
                .hasMessageContaining(message);
    }

    @Test
    void passphraseOpensHoweverItsAccentsAreSpelledAndNoNameIsReadable() throws IOException {
        Keyring created = create("caf\u00e9 au lait").keyring();

        Keyring opened = unlock("cafe\u0301 au lait");

        assertThat(opened.databaseKeys().get(0))
                .isEqualTo(created.databaseKeys().get(0));
        assertThat(opened.actor().name()).isEqualTo("Imke Vandersloot");
        assertThat(Files.readString(folder.resolve(KeySlots.FILE_NAME))).doesNotContain("Imke");
        opened.close();
        assertThat(opened.sealKey()).containsOnly(0);
    }

    @Test
    void recoveryKeyOpensTypedLooselyOrFromASheetSavedAsUtf16() throws IOException {
        String key = create("first words").recoveryKey();
        Path sheet = Files.writeString(
                folder.resolve("sheet.txt"), "Store safely: \r\n" + key + "\r\nMade today", StandardCharsets.UTF_16);

        assertThat(unlock(key.toLowerCase(Locale.ROOT).replace('-', ' ').replace('0', 'o'))
                        .canSign())
                .isTrue();
        assertThat(KeySlots.unlock(folder, Credential.keyFile(sheet)).actor().name())
                .isEqualTo("Recovery key");
    }

    @Test
    void eachWayOfFailingHasItsOwnMessage() throws IOException {
        assertRefused("first words", Reason.NO_VAULT, "no vault");
        String key = create("first words").recoveryKey();
        assertRefused("other words", Reason.WRONG_SECRET, "Wrong passphrase");
        assertRefused((key.startsWith("7") ? "8" : "7") + key.substring(1), Reason.WRONG_SECRET, "typo");
        assertRefused(RecoveryKey.format(new byte[20]), Reason.WRONG_SECRET, "another vault");

        Path file = folder.resolve(KeySlots.FILE_NAME);
        String text = Files.readString(file);
        Files.writeString(file, text.replace("\"version\": 1", "\"version\": 2"));
        assertRefused("first words", Reason.NEWER_VERSION, "newer version");
        Files.writeString(file, text.replace("\"generation\": 1", "\"generation\": 2"));
        assertRefused("first words", Reason.DAMAGED, "checksum");
    }

    @Test
    void slotSlippedInWithoutAnOfficersSignatureIsRefused() {
        SlotFile file = create("first words").keyring().file();
        var stranger = new NewSlot(
                file.vaultId(), "00", VaultKeys.generate(), SlotKind.HOST, KeySlots.RECOVERY_LABEL, Instant.EPOCH);

        file.with(stranger.lockWithKey(new byte[32])).write(folder);

        assertRefused("first words", Reason.DAMAGED, "not an officer");
    }

    @Test
    void signedDocumentSurvivesReformattingButNoChangeOfAnyByte() {
        Keyring keyring = create("first words").keyring();
        ObjectNode content = Json.object().put("erased", 10).put("share", 0.1).put("note", "Zo\u00eb");
        byte[] signed = SignedJson.sign(keyring, "sample", 1, content).getBytes(StandardCharsets.UTF_8);
        byte[] compact = Json.mapper().writeValueAsBytes(Json.mapper().readTree(signed));

        assertThat(SignedJson.verify(compact, "sample", 1).signedBy(keyring.fingerprint()))
                .isTrue();
        assertThat(SignedJson.verify(signed, "other", 1).valid()).isFalse();
        for (int at = 0; at < compact.length; at++) {
            byte[] altered = compact.clone();
            altered[at] ^= 1;
            assertThat(SignedJson.verify(altered, "sample", 1).valid())
                    .as("byte %d", at)
                    .isFalse();
        }
    }
}
