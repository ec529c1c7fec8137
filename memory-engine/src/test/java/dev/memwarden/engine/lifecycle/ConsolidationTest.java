package dev.memwarden.engine.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.knowledge.Claim;
import dev.memwarden.engine.knowledge.Extractor;
import dev.memwarden.engine.testing.Story;
import dev.memwarden.engine.testing.TestClock;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.wiring.Services;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsolidationTest {
    @TempDir
    Path folder;

    private final TestClock clock = new TestClock("2026-06-01T00:00:00Z");

    @Test
    void queuedWorkOutlivesTheProcessAndAFailingExtractor() {
        Extractor broken = (text, saidAt) -> {
            throw new IllegalStateException("The model is away");
        };
        try (Vault vault = open(TestVaults.options().withExtractor(broken))) {
            TestVaults.say(vault, "u1", "I live in Oslo.");
            assertThat(vault.lifecycle().consolidateFor(Duration.ofMinutes(1)).failed())
                    .isOne();
        }
        try (Vault vault = open(TestVaults.options())) {
            assertThat(vault.lifecycle().consolidateFor(Duration.ofMinutes(1)).pending())
                    .isOne();
            clock.advance(Duration.ofMinutes(1));
            assertThat(vault.lifecycle().consolidateFor(Duration.ZERO).facts()).isZero();
            assertThat(vault.lifecycle().consolidateFor(Duration.ofMinutes(1)).facts())
                    .isOne();
            assertThat(vault.lifecycle().consolidate(Progress.NONE)).isEqualTo(new Consolidated(0, 0, 0, 0, 0, 0, 0));
        }
    }

    @Test
    void aDaemonThreadPicksUpWhatAnotherOpenerWrote() throws InterruptedException {
        CountDownLatch read = new CountDownLatch(1);
        AtomicBoolean daemon = new AtomicBoolean();
        Extractor watching = (text, saidAt) -> {
            daemon.set(Thread.currentThread().isDaemon());
            read.countDown();
            return List.of();
        };
        try (Vault writer = open(TestVaults.options());
                Vault host = open(TestVaults.options().withBackground(true).withExtractor(watching))) {
            TestVaults.say(writer, "u1", "I live in Oslo.");

            assertThat(read.await(60, TimeUnit.SECONDS)).isTrue();
            assertThat(daemon).isTrue();
            assertThat(host.memories().count(MemoryFilter.ALL)).isOne();
        }
    }

    @Test
    void aHostsKeyWorksOnlyInItsReach() {
        Path key = folder.resolve("host.key");
        Memory foreign;
        try (Vault vault = open(TestVaults.options())) {
            vault.keys().addHost("desk", Scope.ofUser("u1").withAgent("desk"), key);
            TestVaults.say(vault, "u1", "I live in Oslo.");
            foreign = TestVaults.say(vault, "u2", "I live in Lima.");
        }
        try (Vault host = Vault.open(
                folder.resolve("vault"),
                Credential.keyFile(key),
                TestVaults.options().withClock(clock))) {
            assertThat(host.lifecycle().consolidate(Progress.NONE)).isEqualTo(new Consolidated(1, 1, 0, 0, 0, 0, 0));
            assertThatThrownBy(() -> host.knowledge().facts(foreign.scope(), null))
                    .hasMessageContaining("another scope");
            assertThatThrownBy(() -> host.lifecycle().archive(List.of(foreign.id())))
                    .hasMessageContaining("no memory");
        }
        try (Vault vault = open(TestVaults.options())) {
            assertThat(vault.lifecycle().backlog()).isOne();
        }
    }

    @Test
    void aHostsOwnModelWritesFactsAndSummaries() {
        VaultOptions options = TestVaults.options()
                .withExtractor(
                        (text, saidAt) -> List.of(Claim.of(Claim.SPEAKER, "shoe size", text.replaceAll("\\D", ""))))
                .withSummariser((purpose, passages, maxLength) -> passages.size() + " turns about shoes.");
        try (Vault vault = open(options)) {
            Story story = Story.of(vault);
            story.say("2026-01-01", "Schuhgröße 42");
            story.say("2026-01-01", "Ja, 42");

            assertThat(story.active(Kinds.FACT)).containsExactly("The user's shoe size is 42.");
            assertThat(story.active(Kinds.SUMMARY)).containsExactly("2 turns about shoes.");
        }
    }

    @Test
    void summariesAndInsightsAreRebuiltWithoutWhatIsWithheldCorrectedOrErased() {
        try (Vault vault = open(TestVaults.options())) {
            Story story = Story.of(vault);
            for (String date : List.of("2026-01-01", "2026-01-02", "2026-01-03")) {
                story.say(date, "Pottery went well on " + date + ".");
                story.say(date, "Bus number " + date.substring(9) + " arrived.");
            }
            Memory secret = story.say("2026-01-03", "Quillon taught pottery glazing.");
            assertThat(digests(story)).contains("Recurring theme: pottery", "Quillon");

            story.quarantine(secret, true);
            assertThat(digests(story)).doesNotContain("Quillon");
            TestVaults.services(vault).knowledge().consolidation().rebuildSummaries();
            assertThat(story.active(Kinds.SUMMARY)).hasSize(3);
            assertThat(digests(story)).contains("Recurring theme: pottery").doesNotContain("Quillon");

            story.quarantine(secret, false);
            vault.lifecycle().consolidate(Progress.NONE);
            assertThat(digests(story)).contains("Quillon");

            Memory corrected = vault.memories()
                    .edit()
                    .correct(secret.id(), "Zephyrine taught pottery glazing.", "Wrong name")
                    .written()
                    .orElseThrow();
            assertThat(digests(story)).doesNotContain("Quillon");
            vault.lifecycle().consolidate(Progress.NONE);
            assertThat(digests(story)).contains("Zephyrine");

            story.erase(corrected);
            long space = TestVaults.services(vault).seals().space(story.scope(), Audience.USER);
            assertThat(TestVaults.services(vault)
                            .knowledge()
                            .consolidation()
                            .rebuildSummaries(Set.of(space + 1))
                            .summaries())
                    .isZero();
            TestVaults.services(vault).knowledge().consolidation().rebuildSummaries(Set.of(space));
            assertThat(story.active(Kinds.SUMMARY)).hasSize(3);
            assertThat(digests(story)).contains("Recurring theme: pottery").doesNotContain("Zephyrine", "Quillon");
        }
    }

    @Test
    void summariesQuoteSpeechAndInsightsNameAThing() {
        try (Vault vault = open(TestVaults.options())) {
            Story story = Story.of(vault);
            for (String date : List.of("2026-01-01", "2026-01-02", "2026-01-03")) {
                story.say(date, "Honestly, we quickly checked the greenhouse.");
                story.store(story.draft(date, "{\"sensor\": \"north bench\", \"celsius\": 21}")
                        .withRole("tool"));
            }

            assertThat(story.active(Kinds.SUMMARY)).containsOnly("User: Honestly, we quickly checked the greenhouse.");
            assertThat(story.active(Kinds.INSIGHT)).containsExactly("""
                    Recurring theme: greenhouse. It came up in 3 sessions between 1 January 2026 and 3 January 2026.
                    User: Honestly, we quickly checked the greenhouse.""");
        }
    }

    @Test
    void aSummaryDoesNotPassOffLastYearsWordsAsTodays() {
        try (Vault vault = open(TestVaults.options())) {
            Story story = Story.of(vault);
            story.store(story.draft("2025-01-01", "I live in Seattle.").withScope(story.scope()));
            story.store(story.draft("2026-03-01", "I moved to Berlin.").withScope(story.scope()));
            story.store(story.draft("2026-03-01", "The flat has a balcony.").withScope(story.scope()));

            assertThat(story.active(Kinds.SUMMARY))
                    .containsExactly("User: I moved to Berlin.\nUser: The flat has a balcony.");
        }
    }

    @Test
    void theBuffersSummaryRollsOnAndDropsAQuarantinedTurn() {
        try (Vault vault = open(TestVaults.options())) {
            Scope scope = Scope.ofUser("u1");
            Memory first = TestVaults.say(vault, "u1", "The invoice number is 4417.");
            Memory second = TestVaults.say(vault, "u1", "Shipping goes to the Graz depot.");
            Caller.Agent agent = TestVaults.services(vault).caller().agent(scope);
            RollingSummary rolling = TestVaults.services(vault).knowledge().rollingSummary();

            Memory early = rolling.summarise(agent, List.of(first), 200).orElseThrow();
            assertThat(rolling.summarise(agent, List.of(first), 200)).contains(early);
            assertThat(rolling.summarise(agent, List.of(second), 200)
                            .orElseThrow()
                            .text())
                    .contains("4417", "Graz");

            TestVaults.change(vault, first, state -> state.withQuarantined(true));
            assertThat(rolling.summarise(agent, List.of(first, second), 200)
                            .orElseThrow()
                            .text())
                    .isEqualTo("User: Shipping goes to the Graz depot.");
        }
    }

    @Test
    void coldMemoriesAreArchivedCountingFromTheTimeOfStoring() {
        try (Vault vault = open(TestVaults.options())) {
            Story story = Story.of(vault);
            Memory cold = story.say("2016-01-01", "I live in Oslo.");
            Memory used = story.say("2016-01-02", "The key is under the mat.");
            Memory pinned = story.say("2016-01-03", "The boiler is in the attic.");
            vault.memories().edit().pin(List.of(pinned.id()), true, "Needed");
            clock.advance(Duration.ofDays(2));
            assertThat(vault.lifecycle().consolidate(Progress.NONE).archived()).isZero();

            clock.advance(Duration.ofDays(365));
            assertThat(vault.lifecycle().heat(cold.id())).isLessThan(Heat.COLD);
            use(vault, used);
            assertThat(vault.lifecycle().consolidate(Progress.NONE).archived()).isOne();
            assertThat(TestVaults.reload(vault, cold).status()).isEqualTo(Status.ARCHIVED);
            assertThat(story.active(Kinds.FACT)).containsExactly("The user lives in Oslo.");

            use(vault, cold);
            clock.advance(Duration.ofDays(2));
            vault.lifecycle().consolidate(Progress.NONE);
            assertThat(story.active(Kinds.TURN)).hasSize(3);
        }
    }

    @Test
    void theLearnedPolicyKeepsTheSortOfTurnThatHelpedAnotherUser() {
        try (Vault vault = open(TestVaults.options())) {
            assertThat(vault.lifecycle().policy().learned()).isFalse();
            for (int i = 0; i < 20; i++) {
                vault.lifecycle()
                        .feedback(
                                List.of(say(vault, "teacher", "Order " + i + " ships to Graz.")
                                        .id()),
                                true);
                say(vault, "teacher", "Thanks, you are great" + "!".repeat(i));
            }
            Memory useful = say(vault, "pupil", "Ticket 88 belongs to Omar.");
            say(vault, "pupil", "Wow, thank you!");
            vault.lifecycle().setPolicy(KeepPolicy.FIXED.withLearned(true));

            assertThat(vault.lifecycle().trim(Scope.ofUser("pupil"), 0.5)).isOne();
            assertThat(TestVaults.reload(vault, useful).status()).isEqualTo(Status.ACTIVE);
        }
    }

    private static Memory say(Vault vault, String user, String text) {
        return TestVaults.store(
                vault, Draft.turn("user", text).withScope(Scope.ofUser(user)).withImportance(5));
    }

    private static void use(Vault vault, Memory memory) {
        Services engine = TestVaults.services(vault);
        engine.db()
                .run(sql -> engine.knowledge()
                        .heat()
                        .served(
                                sql,
                                List.of(engine.rows().require(sql, memory.id()).row())));
    }

    private static String digests(Story story) {
        return story.active(Kinds.SUMMARY) + " " + story.active(Kinds.INSIGHT);
    }

    private Vault open(VaultOptions options) {
        return TestVaults.open(folder.resolve("vault"), options.withClock(clock));
    }
}
