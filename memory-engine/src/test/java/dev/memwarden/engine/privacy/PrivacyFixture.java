package dev.memwarden.engine.privacy;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.keys.SlotKind;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.ErasureResult;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.rights.Privacy;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.store.CipherPages;
import dev.memwarden.engine.testing.TestClock;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.wiring.Services;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A real vault, an invented subject, and a look at the vault's bytes that does not go through the erasure's own check. */
abstract class PrivacyFixture {
    static final Subject MAELLE = new Subject(
            List.of("Maëlle Grünwalder"), List.of("mg@example.org"), List.of("+44 7700 900123"), List.of("acct-77f1"));

    final TestClock clock = new TestClock("2026-03-02T10:00:00Z");

    @TempDir
    Path scratch;

    Vault vault;
    Privacy privacy;

    @BeforeEach
    void open() {
        vault = TestVaults.open(scratch.resolve("vault"), TestVaults.options().withClock(clock));
        privacy = vault.privacy();
    }

    @AfterEach
    void close() {
        vault.close();
    }

    void reopen() {
        close();
        open();
    }

    Memory say(String user, String text) {
        return TestVaults.say(vault, user, text);
    }

    WriteResult write(String user, String text) {
        return TestVaults.write(vault, Draft.turn("user", text).withScope(Scope.ofUser(user)));
    }

    SearchResult find() {
        return privacy.find(MAELLE, Progress.NONE);
    }

    ErasureResult erase(Order order) {
        return privacy.erasures().erase(order, Progress.NONE);
    }

    List<String> texts() {
        List<String> texts = new ArrayList<>();
        vault.memories().forEach(MemoryFilter.ALL, memory -> texts.add(memory.text()));
        return texts;
    }

    Vault secondOfficer() {
        vault.keys()
                .addPerson(
                        "Second officer",
                        SlotKind.OFFICER,
                        Credential.passphrase("another long passphrase".toCharArray()));
        return Vault.open(
                vault.folder(), Credential.passphrase("another long passphrase".toCharArray()), vault.options());
    }

    /** Every page, free ones too, decrypted and in lower case. */
    static String pagesOf(Vault vault) {
        Services engine = TestVaults.services(vault);
        byte[] key = HexFormat.of().parseHex(vault.keys().rawKey());
        StringBuilder all = new StringBuilder();
        engine.db().maintain(sql -> sql.number("PRAGMA wal_checkpoint(FULL)"));
        engine.db().readRaw(file -> {
            CipherPages.each(file, key, (number, plain) -> all.append(new String(plain, StandardCharsets.UTF_8)));
            return true;
        });
        return all.toString().toLowerCase(Locale.ROOT);
    }
}
