package dev.memwarden.engine.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.Story;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SupersessionTest {
    private static final String SEATTLE = "The user lives in Seattle.";
    private static final String BERLIN = "The user lives in Berlin.";

    private static Vault vault;
    private final Story story = Story.of(vault);

    @BeforeAll
    static void open(@TempDir Path folder) {
        vault = TestVaults.open(folder.resolve("vault"));
    }

    @AfterAll
    static void close() {
        vault.close();
    }

    @Test
    void aMoveSupersedesTheOldCityAndLeavesOtherFactsAlone() {
        story.say("2025-01-10", "I live in Seattle and work at Acme. My sister Anna lives in Seattle.");
        Memory move = story.say("2026-03-11", "I moved from Seattle to Berlin last week.");

        assertThat(story.active(Kinds.FACT))
                .containsExactlyInAnyOrder(
                        BERLIN, "The user works at Acme.", "The user's sister is Anna.", "Anna lives in Seattle.");
        assertThat(story.valuesOn("2026-03-01")).doesNotContain("Berlin");
        assertThat(story.valuesOn("2026-03-03")).contains("Berlin");
        assertThat(vault.memories().derivedFrom(story.fact("Berlin").id())).containsExactly(move.id());
    }

    @Test
    void aNewCountSupersedesTheOldOneOfTheSameThing() {
        story.say("2024-01-01", "I have 2 kids. I have two cats.");
        story.say("2024-06-01", "I have two children.");
        story.say("2026-01-01", "I have 3 kids.");

        assertThat(story.active(Kinds.FACT))
                .containsExactlyInAnyOrder("The user has two cats.", "The user has 3 kids.");
        assertThat(story.valuesOn("2025-01-01")).containsExactlyInAnyOrder("2 kids", "two cats");
        assertThat(vault.knowledge()
                        .changes(story.scope(), Story.day("2025-01-01"), Story.day("2026-02-01"))
                        .replaced())
                .hasSize(1);
    }

    @Test
    void anEndNeedNotRepeatTheValue() {
        story.say("2024-01-01", "I work at Acme. I am vegetarian. My wife is Sam.");
        story.say("2026-01-01", "I quit my job. I'm not vegetarian anymore. I got divorced from Sam.");

        assertThat(story.active(Kinds.FACT)).isEmpty();
        assertThat(story.valuesOn("2025-01-01")).containsExactlyInAnyOrder("Acme", "vegetarian", "Sam");
    }

    @Test
    void aMergedFactTakesTheWordsOfTheTurnThatIsLeft() {
        Memory first = story.say("2025-01-01", "I love old movies.");
        Memory second = story.say("2025-02-01", "I like old films. I live in Berlin.");
        assertThat(story.active(Kinds.FACT)).containsExactly("The user likes old movies.", BERLIN);

        story.erase(first);
        TestVaults.services(vault).knowledge().consolidation().rebuildSummaries();

        assertThat(story.memories(Kinds.FACT))
                .extracting(Memory::text)
                .containsExactly(BERLIN, "The user likes old films.");
        assertThat(story.fact("films").status()).isEqualTo(Status.ACTIVE);
        assertThat(vault.memories().derivedFrom(story.fact("films").id())).containsExactly(second.id());
    }

    @Test
    void aFactThatIsRepeatedStandsUntilItsLastSupportGoes() {
        List<Memory> turns = List.of("2025-01-01", "2025-02-01", "2025-03-01").stream()
                .map(date -> story.say(date, "I live in Berlin."))
                .toList();

        story.erase(turns.get(0));
        story.quarantine(turns.get(1), true);
        assertThat(story.active(Kinds.FACT)).containsExactly(BERLIN);
        assertThat(story.valuesOn("2025-02-15")).isEmpty();

        story.quarantine(turns.get(2), true);
        assertThat(story.active(Kinds.FACT)).isEmpty();
    }

    @Test
    void anAgentsReadOfTheGraphIsInTheServedLogAndAnOfficersIsNot() {
        story.say("2025-01-01", "I live in Berlin.");
        String fact = story.fact("Berlin").id();

        vault.knowledge().profiles(story.scope(), null);
        vault.provider(story.scope()).knowledge().profiles(story.scope(), null);

        long servings = TestVaults.services(vault)
                .db()
                .read(sql -> sql.number(
                        "SELECT count(*) FROM served JOIN memory ON row = served.memory WHERE id = ?", fact));
        assertThat(servings).isOne();
    }

    @Test
    void theOldCityIsKnownFromTheMoveAlone() {
        story.say("2026-03-01", "I moved from Seattle to Berlin.");

        assertThat(story.active(Kinds.FACT)).containsExactly(BERLIN);
        assertThat(story.valuesOn("2025-06-01")).containsExactly("Seattle");
        Query where = Query.of("Where do I live?").withKind(Kinds.FACT);
        assertThat(vault.recall().search(story.scope(), where))
                .extracting(Hit::passage)
                .containsExactly(BERLIN);
        assertThat(vault.recall().search(story.scope(), where.withAsOf(Story.day("2025-06-01"))))
                .extracting(Hit::passage)
                .containsExactly(SEATTLE);
    }

    @Test
    void theOrderOfImportDoesNotMatter() {
        List<List<String>> turns = new ArrayList<>(List.of(
                List.of("2020-01-01", "I live in Seattle."),
                List.of("2022-01-01", "I moved from Seattle to Berlin."),
                List.of("2024-01-01", "I moved back to Seattle."),
                List.of("2025-01-01", "I moved to Oslo in 2010.")));
        Random random = new Random(7);
        for (int order = 0; order < 5; order++) {
            Story shuffled = Story.of(vault);
            Collections.shuffle(turns, random);
            turns.forEach(turn -> shuffled.say(turn.get(0), turn.get(1)));

            assertThat(shuffled.active(Kinds.FACT)).containsExactly(SEATTLE);
            assertThat(shuffled.valuesOn("2015-01-01")).containsExactly("Oslo");
            assertThat(shuffled.valuesOn("2021-01-01")).containsExactly("Seattle");
            assertThat(shuffled.valuesOn("2023-01-01")).containsExactly("Berlin");
        }
    }

    @Test
    void aDenialEndsAFactWithoutBecomingOneEvenIfItArrivesFirst() {
        story.say("2026-01-01", "I no longer work at Acme.");
        assertThat(story.memories(Kinds.FACT)).isEmpty();

        story.say("2025-01-01", "I work at Acme.");
        assertThat(story.active(Kinds.FACT)).isEmpty();
        assertThat(story.valuesOn("2025-06-01")).containsExactly("Acme");
    }

    @Test
    void aDisplacedFactComesBackWhileItsSuccessorIsWithheld() {
        story.say("2025-01-10", "I live in Seattle.");
        Memory move = story.say("2026-03-01", "I moved from Seattle to Berlin.");

        for (Memory withheld : List.of(move, story.fact("Berlin"))) {
            story.quarantine(withheld, true);
            assertThat(story.active(Kinds.FACT)).containsExactly(SEATTLE);
            assertThat(vault.knowledge().entities(story.scope()))
                    .extracting(Entity::name)
                    .doesNotContain("Berlin");
            story.quarantine(withheld, false);
            assertThat(story.active(Kinds.FACT)).containsExactly(BERLIN);
        }
        vault.memories().edit().delete(List.of(move.id()), "Said in error");
        assertThat(story.active(Kinds.FACT)).containsExactly(SEATTLE);
    }

    @Test
    void erasureBringsTheOldFactBackAndLeavesNoNameInAnyTable() {
        story.say("2025-01-10", "I live in Seattle. My friend Bob lives in Oslo.");
        Memory move = story.say("2026-03-01", "I moved from Seattle to Zzyzxville. Quillon Zzyzx works at Acme.");
        vault.knowledge().merge(story.scope(), "Bob", "Quillon Zzyzx");

        story.erase(move);

        assertThat(story.active(Kinds.FACT)).contains(SEATTLE, "Bob lives in Oslo.");
        for (String column : List.of(
                "subject || object FROM triple", "subject_key || value FROM claim", "alias || canonical FROM alias")) {
            List<String> values =
                    TestVaults.services(vault).db().read(sql -> sql.list("SELECT " + column, row -> row.getString(1)));
            assertThat(String.join(" ", values)).doesNotContainIgnoringCase("zzyzx");
        }
    }

    @Test
    void aLessTrustedSourceWaitsForOneClick() {
        story.say("2025-01-10", "I live in Seattle.");
        Memory page = story.store(story.draft("2026-03-01", "The user moved from Seattle to Berlin.")
                .withRole("tool")
                .withOrigin(Origin.WEB));
        assertThat(story.active(Kinds.FACT)).containsExactly(SEATTLE);

        List<BlockedChange> waiting = vault.knowledge().blockedChanges().stream()
                .filter(change -> change.source().id().equals(page.id()))
                .toList();
        assertThat(waiting).extracting(change -> change.current().text()).containsExactly(SEATTLE);
        vault.trust().threats().allow(waiting.get(0).id());

        assertThat(story.active(Kinds.FACT)).containsExactly(BERLIN);
        assertThat(vault.knowledge().blockedChanges())
                .noneMatch(change -> change.source().id().equals(page.id()));
    }

    @Test
    void aCorrectionThatTheAgentRelaysGoesThrough() {
        story.say("2025-01-10", "I live in Seattle.");
        story.store(Draft.note("I moved to Berlin.").withScope(story.scope()).withOrigin(Origin.AGENT));

        assertThat(story.active(Kinds.FACT)).containsExactly(BERLIN);
    }

    @Test
    void readsAnotherSystemsFactThatLeavesOutItsSubject() {
        story.store(Draft.note("Lives in Berlin").withScope(story.scope()));

        assertThat(story.active(Kinds.FACT)).containsExactly(BERLIN);
    }

    @Test
    void whatAnAssistantOrAPageSaysOfItselfIsNotAboutTheUser() {
        story.store(story.draft("2026-01-01", "I love hiking.").withRole("assistant"));
        story.store(story.draft("2026-01-02", "I live in Lagos.").withRole("tool"));

        assertThat(story.memories(Kinds.FACT)).isEmpty();
    }

    @Test
    void rectifyingATurnDerivesAgain() {
        Memory turn = story.say("2025-01-10", "I live in Seattle.");
        vault.memories().edit().correct(turn.id(), "I live in Berlin.", "Misheard");
        assertThat(story.active(Kinds.FACT)).isEmpty();

        vault.lifecycle().consolidate(Progress.NONE);
        assertThat(story.active(Kinds.FACT)).containsExactly(BERLIN);
        assertThat(vault.knowledge().history(story.scope())).hasSize(1);
    }

    @Test
    void aCorrectedTripleKeepsItsTurnAndItsPlaceInTime() {
        Memory turn = story.say("2025-01-10", "I live in Seatle.");
        Memory corrected =
                vault.knowledge().correct(story.fact("Seatle").id(), "The user", "lives in", "Seattle", "Typo");

        assertThat(story.active(Kinds.FACT)).containsExactly(SEATTLE);
        assertThat(vault.knowledge().sources(story.scope(), corrected.id()))
                .extracting(Memory::id)
                .containsExactly(turn.id());
        story.say("2026-03-01", "I moved to Berlin.");
        assertThat(story.valuesOn("2025-06-01")).containsExactly("Seattle");
        assertThat(story.active(Kinds.FACT)).containsExactly(BERLIN);
    }

    @Test
    void editingAFactsTextReplacesItsTriple() {
        story.say("2025-01-10", "I live in Seattle.");
        vault.memories().edit().correct(story.fact("Seattle").id(), BERLIN, "Out of date");
        vault.lifecycle().consolidate(Progress.NONE);

        assertThat(story.active(Kinds.FACT)).containsExactly(BERLIN);
        assertThat(story.valuesOn("2025-06-01")).containsExactly("Berlin");
        story.say("2026-03-01", "I moved to Oslo.");
        assertThat(story.active(Kinds.FACT)).containsExactly("The user lives in Oslo.");
    }

    @Test
    void timeTravelLeavesOutWhatWasSaidLater() {
        story.say("2025-01-10", "I live in Seattle. I hate cilantro.");
        story.say("2026-03-11", "I moved to Berlin last month. I speak German.");
        Knowledge knowledge = vault.knowledge();

        assertThat(story.valuesOn("2026-02-20")).contains("Berlin");
        assertThat(knowledge.knownOn(story.scope(), Story.day("2026-02-20")))
                .extracting(triple -> triple.object().name())
                .containsExactlyInAnyOrder("Seattle", "cilantro");
        Changes changes = knowledge.changes(story.scope(), Story.day("2026-02-20"), Story.day("2026-04-01"));
        assertThat(changes.replaced())
                .extracting(change -> change.before().object().name() + ">"
                        + change.after().object().name())
                .containsExactly("Seattle>Berlin");
        assertThat(changes.learned())
                .extracting(triple -> triple.object().name())
                .containsExactly("German");
        assertThat(changes.ended()).isEmpty();
    }
}
