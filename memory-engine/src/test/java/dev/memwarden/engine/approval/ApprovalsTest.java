package dev.memwarden.engine.approval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.audit.AuditLog;
import dev.memwarden.engine.audit.Copy;
import dev.memwarden.engine.backup.LedgerChoice;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.keys.SlotKind;
import dev.memwarden.engine.privacy.rights.Measures;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ApprovalsTest extends ApprovalsFixture {

    @Test
    void onePersonCannotMakeASecondOfficer() {
        takesTwo(Act.ADD_OFFICER, vault -> vault.keys().addPerson("Third", SlotKind.OFFICER, secret("third lantern")));
        String third = first.keys().find("Third").id();
        takesTwo(Act.SET_PASSPHRASE, vault -> vault.keys().resetPassphrase(third, secret("other lantern")));

        open("other lantern").close();
        assertThat(first.integrity().verify(Progress.NONE).problems()).isEmpty();
    }

    @Test
    void restoreThatLosesMemoriesAndDeletingItsCopyTakeTwo() {
        Path file = scratch.resolve("monday.mwbackup");
        first.backups().write(file, Progress.NONE);
        TestVaults.say(first, "ben", "The kiln is fired on Fridays.");

        takesTwo(Act.RESTORE, vault -> vault.backups().restore(file, LedgerChoice.VAULTS_OWN, Progress.NONE));
        String copy = first.backups().copies().stream()
                .filter(one -> one.kind() == Copy.Kind.REPLACED)
                .findFirst()
                .orElseThrow()
                .id();
        takesTwo(Act.DELETE_COPY, vault -> vault.backups().markDestroyed(copy));

        assertThat(first.backups().copies()).hasSize(1);
    }

    @Test
    void approvalCoversExactlyWhatWasProposedAndFallsWithItsOfficersKey() {
        assertThatThrownBy(() -> first.keys().addPerson("Third", SlotKind.OFFICER, secret("third lantern")))
                .hasMessageContaining("only proposed");
        second.approvals().approve(onlyProposal());
        assertThatThrownBy(() -> first.keys().addPerson("Fourth", SlotKind.OFFICER, secret("third lantern")))
                .hasMessageContaining("only proposed");

        first.keys().revoke(second.actor().id());

        assertThatThrownBy(() -> first.keys().addPerson("Third", SlotKind.OFFICER, secret("third lantern")))
                .hasMessageContaining("only proposed");
    }

    @Test
    void lastOfficerEndsTheRuleAfterAWaitThatEveryoneIsShown() {
        first.keys().addPerson("Auditor", SlotKind.AUDITOR, secret("only looking"));
        first.keys().revoke(second.actor().id());
        assertThat(first.approvals().notices()).singleElement().asString().contains("only one officer");

        assertThat(first.approvals().setRule(false)).isTrue();
        try (Vault auditor = open("only looking")) {
            assertThat(auditor.warnings()).anyMatch(warning -> warning.contains("end the second-officer rule"));
        }
        clock.advance(Approvals.WAITING_PERIOD.minusMinutes(1));
        assertThat(first.approvals().setRule(false)).isTrue();
        clock.advance(Duration.ofMinutes(1));

        assertThat(first.approvals().setRule(false)).isFalse();
        assertThat(first.audit().page(AuditLog.Filter.ALL, 0, 20))
                .extracting(AuditLog.Entry::action)
                .contains("approval.propose", "approval.waited", "approval.rule_off");
    }

    @Test
    void recoveryKeyCanOnlyWaitAndAnyOfficerStopsTheWait() {
        assertThat(recovery.approvals().setRule(false)).isTrue();
        assertThat(first.approvals().setRule(false)).isTrue();
        second.approvals().reject(onlyProposal());
        clock.advance(Approvals.WAITING_PERIOD);
        assertThat(recovery.approvals().setRule(false)).isTrue();
        clock.advance(Approvals.WAITING_PERIOD);

        assertThat(recovery.approvals().setRule(false)).isFalse();
    }

    @Test
    void retentionRuleTakesTwo() {
        takesTwo(Act.RETENTION, vault -> vault.privacy().retention().add(MemoryFilter.ALL, 1));

        assertThat(first.privacy().retention().rules()).hasSize(1);
    }

    @Test
    void holdIsReleasedByTwoOfficersAndNotByTheRecoveryKey() {
        String hold = first.privacy()
                .measures()
                .place(Measures.Kind.HOLD, new Measures.Cover(List.of("ben"), List.of()), "A dispute.", null)
                .id();

        assertThat(first.privacy().measures().release(hold, "Settled.")).isFalse();
        assertThat(first.privacy().measures().list()).singleElement().matches(Measures.Measure::releaseAsked);
        assertThatThrownBy(() -> recovery.privacy().measures().release(hold, "Settled."))
                .hasMessageContaining("recovery key");

        assertThat(second.privacy().measures().release(hold, "Agreed.")).isTrue();
    }

    @Test
    void rectificationTakesTwo() {
        String wrong = TestVaults.say(first, "ilka", "My locker is in Aarhus.").id();

        takesTwo(
                Act.RECTIFY,
                vault -> vault.privacy()
                        .rectification()
                        .rectify(Map.of(wrong, "My locker is in Odense."), "Asked for.", Progress.NONE));

        assertThat(first.memories().get(wrong)).isEmpty();
    }
}
