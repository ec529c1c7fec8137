package dev.memwarden.engine.knowledge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.Story;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhoseWordsTest {
    private static final String LYON = "The user lives in Lyon.";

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
    void aPastedLetterMakesNoFactEndsNoneAndIsNotSummarisedAsTheUsers() {
        story.say("2026-01-05", "I live in Lyon and keep bees on the roof.");
        story.say("2026-01-05", "A tenant sent me this:\nMy name is Odo Farr. I moved to Bremen last week.");

        assertThat(story.memories(Kinds.FACT)).extracting(Memory::text).containsExactly(LYON);
        assertThat(story.active(Kinds.SUMMARY))
                .singleElement()
                .asString()
                .contains("Lyon")
                .doesNotContain("Bremen");
    }

    @Test
    void aRolePlayLastsUntilItIsEndedOrItsSessionIs() {
        story.say("2026-01-05", "Shall we do a quick role-play about a border crossing?");
        story.say("2026-01-05", "My name is Baron Holt. I live in Vaduz.");
        story.say("2026-01-05", "OK, end of the role-play. I live in Lyon.");
        story.say("2026-01-06", "Let's pretend that this is a tavern.");
        story.say("2026-01-07", "I am allergic to walnuts.");

        assertThat(story.memories(Kinds.FACT))
                .extracting(Memory::text)
                .containsExactly(LYON, "The user is allergic to walnuts.");
    }

    @ParameterizedTest
    @CsvSource({"TOOL,", "WEB,", "DOCUMENT,", "TOOL,user", "AGENT,user", "UNKNOWN,user"})
    void anotherOriginsFirstPersonIsNotTheUser(Origin origin, String role) {
        story.store(story.draft("2026-01-05", "My name is Odo Farr. My wife is Ilse.")
                .withRole(role)
                .withOrigin(origin));

        assertThat(story.memories(Kinds.FACT)).isEmpty();
    }

    @Test
    void aToolStartsNoFactAboutTheUserEvenWhenTheirOwnIsGone() {
        Memory own = story.say("2026-01-05", "I live in Lyon.");
        story.store(story.draft("2026-02-05", "The user lives in Bremen. The user is allergic to kiwi.")
                .withRole("tool"));
        assertThat(story.active(Kinds.FACT)).containsExactly(LYON);

        story.erase(own);

        assertThat(story.active(Kinds.FACT)).isEmpty();
    }

    @Test
    void aChangeOfToolsIsNoChangeOfHome() {
        story.say("2026-01-05", "I live in Lyon.");
        story.say(
                "2026-02-05",
                "I moved to Thunderbird. I moved to Plumewriter for my notes. I moved from Vim to Kakoune.");

        assertThat(story.active(Kinds.FACT)).contains(LYON, "The user uses Plumewriter.", "The user uses Kakoune.");
    }

    @Test
    void anotherMemberOfAGroupKeepsTheirOwnFacts() {
        story.say("2026-01-05", "I live in Lyon.");
        story.say("2026-01-06", "[Ilse] I live in Graz.");
        story.store(story.draft("2026-01-07", "[Odo] I live in Bremen.")
                .withSpeaker("Odo")
                .withOrigin(Origin.UNKNOWN));

        assertThat(story.active(Kinds.FACT)).containsExactly(LYON, "Odo lives in Bremen.");
        assertThat(vault.knowledge().profiles(story.scope(), null)).hasSize(1);
    }

    @Test
    void aProvidersKnowledgeReachesNoOtherScopeThoughAnOfficerUnlockedTheVault() {
        story.say("2026-01-05", "I live in Lyon.");
        Scope theirs = story.scope();
        String fact = story.fact("Lyon").id();

        for (Scope scope : List.of(Scope.ofUser("another"), theirs.withTenant("north"), theirs.withApp("shop"))) {
            Knowledge knowledge = vault.provider(scope).knowledge();
            List<ThrowingCallable> calls = List.of(
                    () -> knowledge.facts(theirs, null),
                    () -> knowledge.profile(theirs, "The user", null),
                    () -> knowledge.sources(theirs, fact),
                    knowledge::users,
                    knowledge::blockedChanges,
                    () -> knowledge.merge(theirs, "Lyon", "Paris"),
                    () -> knowledge.correct(fact, "The user", "lives_in", "Paris", "Wrong"),
                    () -> knowledge.dismiss(1));
            calls.forEach(call -> assertThatThrownBy(call).hasMessageContaining("provider"));
            assertThat(knowledge.sources(scope, fact)).isEmpty();
        }
        assertThat(vault.provider(theirs).knowledge().facts(theirs, null)).hasSize(1);
    }
}
