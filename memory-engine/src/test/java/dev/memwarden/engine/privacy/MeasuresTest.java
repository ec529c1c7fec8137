package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.backup.Backups;
import dev.memwarden.engine.backup.LedgerChoice;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.rights.Measures;
import dev.memwarden.engine.privacy.rights.Measures.Kind;
import dev.memwarden.engine.testing.Tampering;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class MeasuresTest extends PrivacyFixture {
    @Test
    void measuresStayInTheirTenant() {
        Memory north = in("north", "acct-77f1", "I like oolong");
        Memory south = in("south", "acct-77f1", "I like sencha");
        place(Kind.RESTRICTION, MAELLE.inTenant("north"));
        place(Kind.HOLD, MAELLE.inTenant("north"));

        assertThat(List.of(
                        reload(north),
                        in("north", "acct-77f1", "And rooibos"),
                        in("north", "tom", "Ask mg@example.org")))
                .allMatch(
                        memory -> memory.state().restricted() && memory.state().held());
        assertThat(List.of(
                        reload(south), in("south", "acct-77f1", "And mate"), in("south", "tom", "Ask mg@example.org")))
                .noneMatch(
                        memory -> memory.state().restricted() || memory.state().held());
    }

    @Test
    void aNamesakeIsNotCoveredForWritingTheirOwnName() {
        say("acct-77f1", "I'm Maëlle Grünwalder, the baker.");
        say("other", "I'm Maëlle Grünwalder, the pilot.");
        place(Kind.RESTRICTION, MAELLE);

        assertThat(say("other", "Sign it Maëlle Grünwalder").status()).isEqualTo(Status.ACTIVE);
        assertThat(say("other", "The baker is at mg@example.org").status()).isEqualTo(Status.RESTRICTED);
    }

    @Test
    void eachCauseIsLiftedAlone() {
        Memory both = say("acct-77f1", "I like oolong");
        Memory listed = say("acct-77f1", "I like sencha");
        restrictByHand(both, true);
        String restriction = place(Kind.RESTRICTION, MAELLE);
        Memory next = vault.memories()
                .edit()
                .correct(both.id(), "I like pu-erh", "Typo")
                .written()
                .orElseThrow();

        assertThatThrownBy(() -> restrictByHand(listed, false)).hasMessageContaining("restriction in force");
        restrictByHand(both, false);
        assertThat(List.of(reload(both), reload(listed)))
                .extracting(Memory::status)
                .containsOnly(Status.RESTRICTED);

        privacy.measures().release(restriction, "Settled");
        assertThat(List.of(reload(both), reload(listed), reload(next)))
                .extracting(Memory::status)
                .containsExactly(Status.SUPERSEDED, Status.ACTIVE, Status.RESTRICTED);
    }

    @Test
    void aReleaseReachesARedactedCopy() {
        Memory minutes = say("tom", "Maëlle Grünwalder chaired, and Ola wrote.");
        String restriction = privacy.measures()
                .place(Kind.RESTRICTION, new Measures.Cover(List.of(), List.of(minutes.id())), "Disputed", null)
                .id();
        erase(Order.of(find()).deciding(minutes.id(), Decision.REDACT));
        assertThat(vault.recall().search(minutes.scope(), Query.of("chaired"))).isEmpty();

        privacy.measures().release(restriction, "Settled");

        assertThat(vault.recall().search(minutes.scope(), Query.of("chaired"))).hasSize(1);
    }

    @Test
    void anErasureTakesThePersonOutOfTheirRestriction() {
        say("acct-77f1", "I like oolong");
        place(Kind.RESTRICTION, MAELLE);
        assertThat(privacy.measures().list()).allMatch(Measures.Measure::followsPerson);

        assertThat(erase(Order.of(find())).problems()).isEmpty();

        assertThat(privacy.measures().list()).hasSize(1).noneMatch(Measures.Measure::followsPerson);
    }

    @Test
    void aRestoreKeepsTodaysMeasuresAndTodaysReleases() {
        Memory released = say("ann", "I like oolong");
        Memory lifted = say("bob", "I like sencha");
        Memory byHand = say("bob", "I like mate");
        Memory mention = say("tom", "Maëlle Grünwalder likes rooibos");
        Subject ann = Subject.NOBODY.with(Subject.Term.USER_ID, "ann");
        List<String> old = List.of(place(Kind.RESTRICTION, ann), place(Kind.HOLD, ann));
        restrictByHand(lifted, true);
        vault.backups().write(scratch.resolve("old.backup"), Progress.NONE);
        old.forEach(id -> privacy.measures().release(id, "Settled"));
        restrictByHand(lifted, false);
        restrictByHand(byHand, true);
        String today = place(Kind.RESTRICTION, MAELLE);

        vault.backups().restore(scratch.resolve("old.backup"), LedgerChoice.VAULTS_OWN, Progress.NONE);

        assertThat(List.of(
                        reload(released),
                        reload(lifted),
                        reload(byHand),
                        reload(mention),
                        say("eve", "Ask mg@example.org")))
                .extracting(Memory::status)
                .containsExactly(Status.ACTIVE, Status.ACTIVE, Status.RESTRICTED, Status.RESTRICTED, Status.RESTRICTED);
        assertThat(reload(released).state().held()).isFalse();
        assertThat(privacy.measures().list()).extracting(Measures.Measure::id).containsExactly(today);
    }

    @Test
    void aFlagWhoseCauseIsLostGetsAMeasureThatCanBeReleased() {
        Memory memory = say("acct-77f1", "I like oolong");
        place(Kind.HOLD, MAELLE);
        Tampering.sql(vault, "DELETE FROM measure");

        TestVaults.services(vault).privacy().measureRegister().reapply();

        assertThat(reload(memory).state().held()).isTrue();
        privacy.measures().release(privacy.measures().list().get(0).id(), "Settled");
        assertThat(reload(memory).state().held()).isFalse();
    }

    @Test
    void whatAnErasureKeepsOnALegalGroundIsRestrictedAlsoAfterARestoreElsewhere() {
        Memory claim = say("tom", "Maëlle Grünwalder is suing us. She lives in Zwickelstadt.");
        Memory sister = say("eve", "Mrs Grünwalder sells honey.");
        vault.lifecycle().consolidate(Progress.NONE);
        vault.backups().write(scratch.resolve("old.backup"), Progress.NONE);

        erase(Order.of(find())
                .deciding(claim.id(), Decision.keepOnLegalGround("Art. 17(3)(e)"))
                .deciding(sister.id(), Decision.someoneElses("Her aunt")));

        assertThat(vault.recall().search(claim.scope(), Query.of("suing Zwickelstadt")))
                .isEmpty();
        assertThat(reload(sister).status()).isEqualTo(Status.ACTIVE);
        Path elsewhere = scratch.resolve("elsewhere");
        Backups.restore(
                elsewhere,
                TestVaults.passphrase(),
                vault.options(),
                scratch.resolve("old.backup"),
                LedgerChoice.from(vault.folder().resolve(Ledger.FILE_NAME)),
                Progress.NONE);
        try (Vault restored = TestVaults.open(elsewhere, vault.options())) {
            assertThat(TestVaults.reload(restored, claim).status()).isEqualTo(Status.RESTRICTED);
            assertThat(restored.privacy().measures().list()).hasSize(1);
        }
        Measures.Measure listed = privacy.measures().list().get(0);
        assertThat(listed.reason()).contains("Art. 17(3)(e)");
        privacy.measures().release(listed.id(), "The case is over");
        vault.backups().restore(scratch.resolve("old.backup"), LedgerChoice.VAULTS_OWN, Progress.NONE);
        assertThat(reload(claim).status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void aPersonWithNoMemoriesIsCoveredOnlyOnPurpose() {
        say("tom", "I like oolong");

        assertThatThrownBy(() -> place(Kind.HOLD, MAELLE)).hasMessageContaining("nothing to cover");

        privacy.measures().place(Kind.HOLD, Measures.Cover.inAdvance(find()), "Expected claim", null);
        assertThat(say("tom", "Maëlle Grünwalder rang").state().held()).isTrue();
    }

    private String place(Kind kind, Subject subject) {
        return privacy.measures()
                .place(kind, Measures.Cover.of(privacy.find(subject, Progress.NONE)), "Disputed", null)
                .id();
    }

    private void restrictByHand(Memory memory, boolean restricted) {
        vault.memories().edit().restrict(List.of(memory.id()), restricted, "Doubtful");
    }

    private Memory in(String tenant, String user, String text) {
        return TestVaults.store(
                vault, Draft.turn("user", text).withScope(Scope.ofUser(user).withTenant(tenant)));
    }

    private Memory reload(Memory memory) {
        return TestVaults.reload(vault, memory);
    }
}
