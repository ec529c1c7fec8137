package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.backup.LedgerChoice;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.browse.MemoryFilter.Facet;
import dev.memwarden.engine.keys.SlotKind;
import dev.memwarden.engine.privacy.rights.Measures;
import dev.memwarden.engine.privacy.rights.Retention;
import dev.memwarden.engine.testing.Tampering;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.working.Blocks;
import dev.memwarden.engine.working.TurnBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class RetentionTest extends PrivacyFixture {
    private static final Scope ANN = Scope.ofUser("ann");
    private static final Duration TOO_LONG = Duration.ofDays(31);

    @Test
    void noReadServesWhatHasExpiredWhileTheVaultStayedOpen() {
        privacy.retention().add(MemoryFilter.ALL, 30);
        MemoryProvider ann = vault.provider(ANN);
        List<Function<String, Object>> reads = List.of(
                id -> ann.injectContext("Where do I live?").text(),
                id -> ann.recall(Query.of("Zwickelstadt")).stream()
                        .map(hit -> hit.memory().text())
                        .toList(),
                id -> ann.recallFact("Where does the user live?").map(Memory::text),
                id -> ann.get(id).map(Memory::text),
                id -> ann.list(Kinds.TURN).stream().map(Memory::text).toList(),
                id -> ann.buffer().read(10).recent().stream()
                        .map(TurnBuffer.Entry::text)
                        .toList(),
                id -> ann.blocks().list().stream().map(Blocks.Block::text).toList(),
                id -> vault.knowledge().facts(ANN, null).stream()
                        .map(triple -> triple.fact().text())
                        .toList());
        for (Function<String, Object> read : reads) {
            ann.blocks().put("home", "Zwickelstadt", 100);
            String id = ann.onTurnComplete("I live in Zwickelstadt.", "Noted.")
                    .get(0)
                    .written()
                    .orElseThrow()
                    .id();
            vault.lifecycle().consolidate(Progress.NONE);
            assertThat(read.apply(id).toString()).contains("Zwickelstadt");

            clock.advance(TOO_LONG);

            assertThat(read.apply(id).toString()).doesNotContain("Zwickelstadt");
            assertThat(texts()).isEmpty();
        }
    }

    @Test
    void exactlyWhatIsWithinItsPeriodIsServedWhateverTheOrderOfWritesAndDays() {
        privacy.retention().add(MemoryFilter.ALL, 30);
        MemoryProvider ann = vault.provider(ANN);
        List<Memory> written = new ArrayList<>();
        Random random = new Random(11);
        for (int step = 0; step < 40; step++) {
            Instant said = clock.instant().minus(Duration.ofDays(random.nextInt(45)));
            written.add(TestVaults.store(
                    vault, Draft.note("Note " + step).withScope(ANN).withCreatedAt(said)));
            clock.advance(Duration.ofHours(random.nextInt(100)));
            Instant cutoff = clock.instant().minus(Duration.ofDays(30));
            assertThat(ann.list(Kinds.NOTE))
                    .extracting(Memory::id)
                    .isEqualTo(written.stream()
                            .filter(note -> !note.time().isBefore(cutoff))
                            .map(Memory::id)
                            .toList());
        }
    }

    @Test
    void aHostThatOpensTheVaultRemovesAnyUsersExpiredMemories() {
        say("bob", "I have bronchitis");
        Path key = scratch.resolve("host.key");
        vault.keys().addHost("desk", ANN, key);
        privacy.retention().add(MemoryFilter.ALL.with(Facet.PERSONAL_DATA, "health"), 30);
        say("bob", "I have asthma");
        say("bob", "I like tea");
        clock.advance(TOO_LONG);

        Vault.open(vault.folder(), Credential.keyFile(key), vault.options()).close();

        assertThat(texts()).containsExactly("I like tea");
        assertThat(pagesOf(vault)).doesNotContain("bronchit", "asthma");
        assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
    }

    @Test
    void anAuditorRemovesNothingAndIsShownNothingAsServed() {
        Memory old = say("ann", "I like oolong");
        String rule = privacy.retention().add(MemoryFilter.ALL, 30).id();
        vault.keys()
                .addPerson("Auditor", SlotKind.AUDITOR, Credential.passphrase("an auditor's own words".toCharArray()));
        clock.advance(TOO_LONG);

        try (Vault auditors = Vault.open(
                vault.folder(), Credential.passphrase("an auditor's own words".toCharArray()), vault.options())) {
            assertThat(auditors.recall().search(ANN, Query.of("oolong"))).isEmpty();
        }

        privacy.retention().remove(rule);
        assertThat(TestVaults.reload(vault, old).status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void whatAMeasureKeepsIsNotServedAndGoesOnRelease() {
        for (Measures.Kind kind : Measures.Kind.values()) {
            Memory kept = say("ann", "I like oolong");
            String measure = privacy.measures()
                    .place(kind, new Measures.Cover(List.of("ann"), List.of()), "Court case", null)
                    .id();
            privacy.retention().add(MemoryFilter.ALL, 30);
            clock.advance(TOO_LONG);

            assertThat(vault.provider(ANN).get(kept.id())).isEmpty();
            assertThat(texts()).containsExactly(kept.text());

            privacy.measures().release(measure, "Settled");
            assertThat(vault.provider(ANN).get(kept.id())).isEmpty();
            assertThat(texts()).isEmpty();
        }
    }

    @Test
    void aRestoreDoesNotBringBackWhatHasExpired() {
        say("ann", "I have asthma");
        vault.backups().write(scratch.resolve("old.backup"), Progress.NONE);
        privacy.retention().add(MemoryFilter.ALL, 30);
        clock.advance(TOO_LONG);
        reopen();

        vault.backups().restore(scratch.resolve("old.backup"), LedgerChoice.VAULTS_OWN, Progress.NONE);

        assertThat(texts()).isEmpty();
        assertThat(pagesOf(vault)).doesNotContain("asthma");
    }

    @Test
    void whileNothingCanBeRemovedOnlyTheScopesWithExpiredMemoriesAreRefused() {
        say("ann", "I like oolong");
        privacy.retention().add(MemoryFilter.ALL.with(Facet.USER, "ann"), 30);
        MemoryProvider ann = vault.provider(ANN);
        say("bob", "I like sencha");
        Tampering.sql(vault, "CREATE TRIGGER stuck BEFORE DELETE ON memory BEGIN SELECT RAISE(ABORT, 'stuck'); END");
        clock.advance(TOO_LONG);

        assertThatThrownBy(() -> ann.list(Kinds.TURN)).isInstanceOf(VaultException.class);
        assertThat(vault.provider(Scope.ofUser("bob")).list(Kinds.TURN)).hasSize(1);
    }

    @Test
    void aRuleKeepsToItsFiltersOwnDateAndMustMeanSomething() {
        say("ann", "Early");
        Instant between = clock.instant().plusSeconds(1);
        clock.advance(Duration.ofDays(1));
        say("ann", "Late");
        Retention retention = privacy.retention();
        retention.add(MemoryFilter.ALL.with(Facet.UNTIL, between), 30);
        clock.advance(Duration.ofDays(60));

        assertThat(retention.apply(Progress.NONE).removed()).isEqualTo(1);

        assertThat(texts()).containsExactly("Late");
        assertThatThrownBy(() -> retention.add(MemoryFilter.ALL.with(Facet.KIND, "turns"), 30))
                .hasMessageContaining("no such kind");
        assertThatThrownBy(() -> retention.add(MemoryFilter.ALL.with(Facet.MEANING, "illness"), 30))
                .hasMessageContaining("meaning");
    }
}
