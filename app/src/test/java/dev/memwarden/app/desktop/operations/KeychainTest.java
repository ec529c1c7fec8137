package dev.memwarden.app.desktop.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.app.desktop.kit.Preferences;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a keychain of the test's own, so that the real one is never touched. */
class KeychainTest {
    @TempDir
    Path scratch;

    private final Map<String, String> entries = new ConcurrentHashMap<>();
    private volatile boolean hung;
    private volatile boolean broken;

    private final Keychain.Store store = new Keychain.Store() {
        @Override
        public String get(String account) throws InterruptedException {
            new CountDownLatch(hung ? 1 : 0).await();
            return Objects.requireNonNull(entries.get(account));
        }

        @Override
        public void put(String account, @Nullable String secret) {
            if (broken) {
                throw new IllegalStateException("No keychain");
            }
            entries.compute(account, (key, before) -> secret);
        }
    };

    @Test
    void remembersASecretOfItsOwnWhichForgettingMakesWorthless() {
        Preferences preferences = new Preferences(scratch.resolve("window.properties"));
        Keychain keychain = new Keychain(preferences, store, Duration.ofSeconds(30));
        try (Vault vault = TestVaults.open(scratch.resolve("v"))) {
            assertThat(keychain.recall(vault.folder())).isEmpty();
            new OperationsModel(vault).remember(keychain);
            assertThat(entries.toString()).doesNotContain(TestVaults.PASSPHRASE);
            Credential recalled = keychain.recall(vault.folder()).orElseThrow();
            Vault.open(vault.folder(), recalled, TestVaults.options()).close();

            hung = true;
            assertThat(new Keychain(preferences, store, Duration.ofMillis(20)).recall(vault.folder()))
                    .isEmpty();

            assertThat(new OperationsModel(vault).forget(keychain, TestVaults.passphrase()))
                    .isTrue();
            assertThat(entries).isEmpty();
            assertThatThrownBy(() -> Vault.open(vault.folder(), recalled, TestVaults.options()))
                    .hasMessageContaining("no longer");
        }
    }

    @Test
    void keychainThatFailsLeavesNoLockAndAFailedDeleteIsReported() {
        Keychain keychain =
                new Keychain(new Preferences(scratch.resolve("window.properties")), store, Duration.ofSeconds(30));
        try (Vault vault = TestVaults.open(scratch.resolve("v"))) {
            new OperationsModel(vault).remember(keychain);
            broken = true;
            for (int attempt = 0; attempt < 9; attempt++) {
                assertThatThrownBy(() -> new OperationsModel(vault).remember(keychain))
                        .hasMessageContaining("did not answer");
            }
            assertThat(vault.keys().find(vault.actor().id()).keychains()).isEqualTo(1);
            Vault.open(vault.folder(), keychain.recall(vault.folder()).orElseThrow(), TestVaults.options())
                    .close();

            assertThat(new OperationsModel(vault).forget(keychain, TestVaults.passphrase()))
                    .isFalse();
        }
    }
}
