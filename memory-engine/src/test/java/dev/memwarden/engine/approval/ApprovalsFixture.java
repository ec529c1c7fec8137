package dev.memwarden.engine.approval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.keys.SlotKind;
import dev.memwarden.engine.testing.TestClock;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A vault under the two-officer rule, open for each officer and for the recovery key. */
abstract class ApprovalsFixture {

    @TempDir
    Path scratch;

    final TestClock clock = new TestClock("2026-03-02T09:00:00Z");
    Vault first;
    Vault second;
    Vault recovery;

    @BeforeEach
    void twoOfficers() {
        Vault.Created created = Vault.create(
                scratch.resolve("v"),
                TestVaults.passphrase(),
                TestVaults.options().withClock(clock));
        first = created.vault();
        assertThatThrownBy(() -> first.approvals().setRule(true)).hasMessageContaining("needs two officers");
        first.keys().addPerson("Second", SlotKind.OFFICER, secret("ledger lantern"));
        first.approvals().setRule(true);
        second = open("ledger lantern");
        recovery = open(created.recoveryKey());
    }

    @AfterEach
    void close() {
        recovery.close();
        second.close();
        first.close();
    }

    static Credential secret(String text) {
        return Credential.passphrase(text.toCharArray());
    }

    Vault open(String passphrase) {
        return Vault.open(first.folder(), secret(passphrase), first.options());
    }

    String onlyProposal() {
        assertThat(first.approvals().list()).hasSize(1);
        return first.approvals().list().get(0).id();
    }

    /** Neither repeating it nor the recovery key gets it through. Another officer's approval does, once. */
    void takesTwo(Act act, Consumer<Vault> work) {
        assertThatThrownBy(() -> work.accept(first)).hasMessageContaining("only proposed");
        assertThatThrownBy(() -> work.accept(first)).hasMessageContaining("only proposed");
        assertThatThrownBy(() -> work.accept(recovery)).hasMessageContaining("recovery key");
        String id = onlyProposal();
        assertThat(first.approvals().list().get(0).act()).isEqualTo(act);
        assertThatThrownBy(() -> first.approvals().approve(id)).hasMessageContaining("Another officer");
        assertThatThrownBy(() -> recovery.approvals().approve(id)).hasMessageContaining("recovery key");
        second.approvals().approve(id);
        work.accept(first);
        assertThat(first.approvals().list()).isEmpty();
    }
}
