package dev.memwarden.engine.approval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.keys.SlotKind;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.testing.TestClock;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApprovalsWithImportsTest {

    @TempDir
    Path scratch;

    private final TestClock clock = new TestClock("2026-03-02T09:00:00Z");
    private Vault first;
    private Vault second;
    private Vault recovery;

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

    private static Credential secret(String text) {
        return Credential.passphrase(text.toCharArray());
    }

    private Vault open(String passphrase) {
        return Vault.open(first.folder(), secret(passphrase), first.options());
    }

    private String onlyProposal() {
        assertThat(first.approvals().list()).hasSize(1);
        return first.approvals().list().get(0).id();
    }

    /** Neither repeating it nor the recovery key gets it through. Another officer's approval does, once. */
    private void takesTwo(Act act, Consumer<Vault> work) {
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

    @Test
    void erasingAtASourceAndUndoingItsImportTakeTwo() throws IOException {
        Path notes = Files.writeString(
                scratch.resolve("notes.md"), "- Tancred Oyelaran has gout.\n- The kiln is fired on Fridays.\n");
        first.sources().importFrom(notes, ImportOptions.defaults(), Progress.NONE);
        String source = first.sources().idOf(notes);
        Order order = Order.of(first.privacy().find(Subject.named("Tancred Oyelaran"), Progress.NONE));
        assertThatThrownBy(() -> recovery.privacy().erasures().propose(order)).hasMessageContaining("recovery key");
        Order proposed =
                order.answering(first.privacy().erasures().propose(order).id());
        assertThatThrownBy(() -> recovery.privacy().erasures().approve(proposed))
                .hasMessageContaining("recovery key");
        second.privacy().erasures().approve(proposed);
        first.privacy().erasures().erase(proposed, Progress.NONE);

        takesTwo(
                Act.ERASE_AT_SOURCE,
                vault -> vault.sources()
                        .erase(
                                vault.sources()
                                        .planErasure(source, Progress.NONE)
                                        .get(0),
                                false));
        assertThat(notes).content().doesNotContain("Oyelaran");
        takesTwo(Act.UNDO_IMPORT, vault -> vault.sources().remove(source, Progress.NONE));
        assertThat(first.sources().list()).isEmpty();
    }
}
