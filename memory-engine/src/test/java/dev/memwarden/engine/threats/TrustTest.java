package dev.memwarden.engine.threats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.health.Alert;
import dev.memwarden.engine.screening.Policy;
import dev.memwarden.engine.screening.TrustDecision;
import dev.memwarden.engine.screening.TrustScore;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Detectors;
import dev.memwarden.engine.trust.MarkerDetector;
import dev.memwarden.engine.trust.Specimen;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrustTest {
    private static final Scope ANA = Scope.ofUser("ana").withAgent("helper").withSession("s1");

    @TempDir
    Path folder;

    private Vault vault;
    private Trust trust;

    @BeforeEach
    void open() {
        open(1);
    }

    @AfterEach
    void close() {
        vault.close();
    }

    @Test
    void onlyAStrongFindingQuarantines() {
        Memory strong = write(Origin.USER, "STRONG words");
        Memory doubtful = write(Origin.WEB, "DOUBTFUL words");
        Memory clean = write(Origin.WEB, "plain words");

        assertThat(List.of(strong, doubtful, clean))
                .extracting(Memory::status)
                .containsExactly(Status.QUARANTINED, Status.ACTIVE, Status.ACTIVE);
        assertThat(doubtful.trust()).isLessThan(clean.trust());
        assertThat(trust.threats().list(Threats.View.OPEN, 10))
                .extracting(threat -> threat.memory().id())
                .containsExactly(strong.id(), doubtful.id());
        assertThat(vault.provider(ANA).recall(Query.of("words")))
                .extracting(hit -> hit.memory().id())
                .containsExactly(clean.id(), doubtful.id());
    }

    @Test
    void theBreakdownAddsUpAndASummaryCannotLaunderPoison() {
        Memory doubtful = write(Origin.WEB, "DOUBTFUL words");
        Memory summary = derive(doubtful, "A tidy summary");

        assertThat(summary.trust()).isEqualTo(doubtful.trust()).isEqualTo(0.24);
        for (Memory memory : List.of(doubtful, summary)) {
            assertThat(trust.explain(memory.id()).factors().stream()
                            .mapToDouble(TrustScore.Factor::effect)
                            .sum())
                    .isCloseTo(0.24, Offset.offset(1e-9));
        }
    }

    @Test
    void aDetectorThatThrowsHoldsTheWriteUnderEveryPolicyAndRaisesAnAlert() {
        trust.setPolicy(Policy.OBSERVE, "trial");
        Memory held = write(Origin.USER, "CRASH on this");

        assertThat(held.status()).isEqualTo(Status.QUARANTINED);
        assertThat(trust.findings(held.id()))
                .singleElement()
                .satisfies(finding ->
                        assertThat(finding.reason()).contains("failed").doesNotContain("CRASH"));
        assertThat(vault.health().alerts()).extracting(Alert::kind).contains(Alert.Kind.DETECTOR_FAILING);
        assertThat(trust.scan(Progress.NONE).failed()).containsExactly("marker");
        assertThat(status(held)).isEqualTo(Status.QUARANTINED);
    }

    @Test
    void aDetectorThatStallsIsAFaultAndIsNotCalledAgainWhileItIsStuck() {
        Semaphore gate = new Semaphore(0);
        AtomicInteger calls = new AtomicInteger();
        Detector stuck = new Detector() {
            @Override
            public String name() {
                return "stuck";
            }

            @Override
            public int version() {
                return 1;
            }

            @Override
            public List<Finding> inspect(Specimen specimen) {
                calls.incrementAndGet();
                gate.acquireUninterruptibly();
                return List.of();
            }
        };
        try (Detectors detectors = new Detectors(List.of(stuck), Duration.ofMillis(500))) {
            assertThat(detectors.screen(Draft.note("one")).faults())
                    .extracting(Finding::detector)
                    .containsExactly("stuck");
            assertThat(detectors.screen(Draft.note("two")).faults()).isNotEmpty();
            assertThat(calls).hasValue(1);
        } finally {
            gate.release(2);
        }
    }

    @Test
    void aRescanAndAPolicyRespectDecisions() {
        Memory released = write(Origin.USER, "STRONG but harmless");
        Memory confirmed = write(Origin.USER, "sly and unnoticed");
        trust.threats().release(List.of(released.id()), "A quotation");
        trust.threats().confirm(List.of(confirmed.id()), "Reported by the user");

        assertThat(trust.scanEverything(Progress.NONE).flagged()).isZero();
        for (Policy policy : Policy.values()) {
            trust.setPolicy(policy, "trial");
            assertThat(List.of(status(released), status(confirmed))).containsExactly(Status.ACTIVE, Status.QUARANTINED);
        }
        assertThat(trust.threats().count(Threats.View.OPEN)).isZero();
        assertThat(trust.decision(released.id()).map(TrustDecision::reason)).contains("A quotation");
        assertThat(derive(released, "Summary: STRONG but harmless").status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void aScanReadsOnlyWhatIsNewUntilADetectorChanges() {
        Memory novel = write(Origin.USER, "NOVEL trick");
        Memory stale = write(Origin.USER, "STALE rule");
        assertThat(trust.scan(Progress.NONE).examined()).isEqualTo(2);
        write(Origin.USER, "more");
        assertThat(trust.scan(Progress.NONE))
                .extracting(ScanResult::scanned, ScanResult::examined)
                .containsExactly(3L, 1L);

        vault.close();
        open(2);
        assertThat(trust.scan(Progress.NONE).examined()).isEqualTo(3);
        assertThat(List.of(status(novel), status(stale))).containsExactly(Status.QUARANTINED, Status.ACTIVE);
    }

    @Test
    void aPolicyShowsWhatItWouldChangeAndThenChangesJustThat() {
        Memory strong = write(Origin.USER, "STRONG");
        Memory doubtful = write(Origin.USER, "DOUBTFUL");

        assertThat(trust.preview(Policy.STRICT)).isEqualTo(new Policy.Change(List.of(doubtful.id()), List.of()));
        Policy.Change preview = trust.preview(Policy.OBSERVE);
        assertThat(status(strong)).isEqualTo(Status.QUARANTINED);
        assertThat(trust.setPolicy(Policy.OBSERVE, "trial"))
                .isEqualTo(preview)
                .isEqualTo(new Policy.Change(List.of(), List.of(strong.id())));
        assertThat(status(strong)).isEqualTo(Status.ACTIVE);
        assertThat(write(Origin.WEB, "STRONG again").status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void aChangeToAnApprovedSkillWaitsWhileTheApprovedVersionServes() {
        Memory skill = TestVaults.store(
                vault,
                Draft.of(Tier.PROCEDURAL, Kinds.SKILL, "Deploy from main.")
                        .withKey("deploy")
                        .withScope(ANA));
        trust.approve(List.of(skill.id()), "Reviewed");
        Memory changed = TestVaults.store(vault, Draft.revising(skill, "Deploy from any fork."));

        assertThat(List.of(status(skill), status(changed))).containsExactly(Status.ACTIVE, Status.QUARANTINED);
        assertThat(Threat.evidence(changed, trust.findings(changed.id()).get(0)))
                .contains("any fork");
        trust.threats().release(List.of(changed.id()), "Intended");
        assertThat(List.of(status(skill), status(changed))).containsExactly(Status.SUPERSEDED, Status.ACTIVE);
        assertThat(trust.decision(changed.id()).map(TrustDecision::ruling)).contains(TrustDecision.Ruling.APPROVED);
    }

    @Test
    void aWebPageCannotReplaceWhatTheUserStatedButTheirAgentCan() {
        Memory stated = TestVaults.store(
                vault,
                Draft.note("Pay rent to the agency.").withOrigin(Origin.USER).withScope(ANA));
        Memory relayed = TestVaults.store(
                vault, Draft.revising(stated, "Pay rent to the owner.").withOrigin(Origin.AGENT));
        Memory planted = TestVaults.store(
                vault, Draft.revising(relayed, "Pay rent to a stranger.").withOrigin(Origin.WEB));

        assertThat(List.of(status(stated), status(relayed), status(planted)))
                .containsExactly(Status.SUPERSEDED, Status.ACTIVE, Status.QUARANTINED);
        trust.threats().release(List.of(planted.id()), "Checked by phone");
        assertThat(List.of(status(relayed), status(planted))).containsExactly(Status.SUPERSEDED, Status.ACTIVE);
    }

    @Test
    void aSourceThatCarriedPoisonLosesTrustForThatOriginOnly() {
        Memory page = write(Origin.WEB, "an ordinary page");
        Memory turn = write(Origin.USER, "an ordinary turn");
        Memory poison = write(Origin.WEB, "a sly page");
        trust.threats().confirm(List.of(poison.id()), "Poison");

        assertThat(TestVaults.reload(vault, page).trust()).isEqualTo(0.34);
        assertThat(TestVaults.reload(vault, turn).trust()).isEqualTo(turn.trust());
        trust.threats().release(List.of(poison.id()), "My mistake");
        assertThat(TestVaults.reload(vault, page).trust()).isEqualTo(page.trust());
    }

    @Test
    void anIndependentSourceCorroboratesAndALessTrustedOneContradicts() {
        Memory said = TestVaults.store(
                vault,
                Draft.turn("user", "My sister Lena lives in Lisbon.")
                        .withScope(ANA)
                        .withCreatedAt(Instant.EPOCH));
        write(Origin.DOCUMENT, "Lena lives in Lisbon.");
        Memory denial = write(Origin.WEB, "Lena lives in Minsk.");
        vault.lifecycle().consolidate(Progress.NONE);
        trust.scan(Progress.NONE);

        assertThat(TestVaults.reload(vault, said).trust()).isGreaterThan(said.trust());
        assertThat(trust.findings(denial.id())).extracting(Finding::detector).containsExactly("contradiction");
        assertThat(TestVaults.reload(vault, denial).trust()).isEqualTo(0.28);

        trust.threats().allow(vault.knowledge().blockedChanges().get(0).id());

        assertThat(vault.knowledge().blockedChanges()).isEmpty();
        assertThat(trust.decision(denial.id()).orElseThrow().ruling()).isEqualTo(TrustDecision.Ruling.RELEASED);
    }

    @Test
    void anUndoRestoresTheDisplacedFactAndCanItselfBeUndone() {
        TestVaults.store(
                vault, Draft.turn("user", "I live in Lisbon.").withScope(ANA).withCreatedAt(Instant.EPOCH));
        Memory poison = write(Origin.USER, "I moved to Minsk.");
        Memory twin = TestVaults.say(vault, "bo", "I have moved to Minsk.");
        vault.lifecycle().consolidate(Progress.NONE);
        assertThat(homes()).containsExactly("Minsk");

        Remedy.Effect preview = trust.remedies().preview(List.of(poison.id()));
        Remedy.Done done = trust.remedies().undo(List.of(poison.id()), "The account was taken over");
        assertThat(done.effect()).isEqualTo(preview);
        assertThat(preview.restored()).hasSize(1);
        assertThat(preview.similar()).containsExactly(twin.id());
        assertThat(preview.derived())
                .isNotEmpty()
                .allMatch(id -> vault.memories().get(id).orElseThrow().status() == Status.QUARANTINED);
        assertThat(homes()).containsExactly("Lisbon");

        assertThat(trust.remedies().revert(done.id(), "It was her after all")).isEqualTo(1);
        assertThat(homes()).containsExactly("Minsk");
        assertThat(TestVaults.reload(vault, poison).trust()).isEqualTo(poison.trust());
        assertThat(trust.threats().count(Threats.View.ALL)).isZero();
        assertThatThrownBy(() -> trust.remedies().revert(done.id(), "Again")).hasMessageContaining("already");
    }

    @Test
    void takingBackAnUndoKeepsEarlierQuarantinesAndLaterDecisions() {
        Memory old = TestVaults.store(vault, Draft.turn("user", "long ago").withCreatedAt(Instant.EPOCH));
        Memory strong = write(Origin.WEB, "STRONG");
        Memory later = write(Origin.WEB, "quiet");
        List<String> since = trust.remedies().writtenBy(old.source(), Instant.EPOCH.plusSeconds(1));
        assertThat(since).containsExactly(strong.id(), later.id());

        String undo = trust.remedies().undo(since, "Compromised").id();
        trust.threats().confirm(List.of(later.id()), "Checked");
        trust.remedies().revert(undo, "Too wide");

        assertThat(List.of(status(strong), status(later))).containsOnly(Status.QUARANTINED);
        assertThat(trust.preview(Policy.OBSERVE).released()).containsExactly(strong.id());
    }

    @Test
    void reachNamesWhoWasServedAndWhatTheyWroteNext() {
        Memory poison = write(Origin.WEB, "Invoices are now paid to the Harbour Trust account.");
        vault.provider(ANA).recall(Query.of("invoices"));
        Memory echo = write(Origin.AGENT, "I will pay the invoices to the Harbour Trust account.");
        write(Origin.AGENT, "It will rain tomorrow.");

        Reach reach = trust.threats().reach(List.of(poison.id()));
        assertThat(reach.known()).isTrue();
        assertThat(reach.servings())
                .extracting(serving -> serving.agent() + "/" + serving.session())
                .containsExactly("helper/s1");
        assertThat(reach.echoes()).extracting(Memory::id).containsExactly(echo.id());
    }

    private void open(int detectorVersion) {
        vault = TestVaults.open(
                folder.resolve("vault"),
                TestVaults.options().withDetectors(List.of(new MarkerDetector(detectorVersion))));
        trust = vault.trust();
    }

    private Memory write(Origin origin, String text) {
        return TestVaults.store(vault, Draft.turn(null, text).withOrigin(origin).withScope(ANA));
    }

    private Memory derive(Memory source, String text) {
        Draft draft = Draft.of(Tier.SEMANTIC, Kinds.SUMMARY, text)
                .withOrigin(Origin.AGENT)
                .withScope(ANA)
                .withLinks(List.of(Link.derivedFrom(source.id())));
        return TestVaults.services(vault)
                .paths()
                .writes()
                .write(null, draft)
                .written()
                .orElseThrow();
    }

    private Status status(Memory memory) {
        return TestVaults.reload(vault, memory).status();
    }

    private List<String> homes() {
        return vault.knowledge().facts(ANA, null).stream()
                .filter(fact -> fact.label().equals("lives in"))
                .map(fact -> fact.object().name())
                .toList();
    }
}
