package dev.memwarden.engine.working;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Turn;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.browse.Memories;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryProviderTest {
    private static Vault vault;

    private final Scope scope =
            Scope.ofUser(UUID.randomUUID().toString()).withAgent("helper").withSession("s1");
    private final MemoryProvider memory = vault.provider(scope);

    @BeforeAll
    static void openVault(@TempDir Path folder) {
        vault = TestVaults.open(folder);
    }

    @AfterAll
    static void closeVault() {
        vault.close();
    }

    @Test
    void eachPartOfATurnKeepsItsOriginAndSendingItAgainStoresNothing() {
        Turn turn = Turn.of("What is the weather?", "It is raining.")
                .withId("t1")
                .withToolCall(new Turn.ToolCall("weather", "{}", "rain", false));

        assertThat(memory.onTurnComplete(turn))
                .extracting(result -> stored(result).origin())
                .containsExactly(Origin.USER, Origin.AGENT, Origin.TOOL, Origin.AGENT);
        assertThat(memory.onTurnComplete(turn)).allMatch(WriteResult.Duplicate.class::isInstance);
        assertThat(memory.onTurnComplete("", " ")).singleElement().isInstanceOf(WriteResult.Rejected.class);
    }

    @Test
    void aFactIsKnownStraightAfterItWasSaidAndFollowsACorrection() {
        memory.onTurnComplete("I live in Seattle.", "Noted.");
        assertThat(memory.recallFact("Where does the user live?").orElseThrow().text())
                .contains("Seattle");

        memory.onTurnComplete("I moved from Seattle to Berlin.", "Noted.");

        assertThat(memory.recallFact("Where do I live?").orElseThrow().text()).contains("Berlin");
        assertThat(memory.recallFact("Which tennis racket is best?")).isEmpty();
    }

    @Test
    void theContextStartsWithTheSameBlocksWhateverThePrompt() {
        memory.blocks().append("persona", "Answers briefly.");
        memory.remember("The boiler was serviced in March.");
        memory.remember("The violin needs new strings.");

        String boiler = memory.injectContext("When was the boiler serviced?").text();
        String violin = memory.injectContext("What does the violin need?").text();

        String stable = boiler.substring(0, boiler.indexOf("Answers briefly.") + "Answers briefly.".length());
        assertThat(violin).startsWith(stable).contains("new strings").doesNotContain("March");
    }

    @Test
    void whatAnAgentWritesIsLinkedToWhatItWasJustServed() {
        Memory note = stored(memory.remember("The boiler was serviced in March."));
        memory.injectContext("When was the boiler serviced?");

        Memory answer = stored(memory.onTurnComplete("When was the boiler serviced?", "In March.")
                .get(1));

        assertThat(vault.memories().parents(answer.id()))
                .extracting(
                        Memories.Relative::relation, parent -> parent.memory().id())
                .containsExactly(tuple(Link.Relation.SERVED_BEFORE, note.id()));
    }

    @Test
    void updateAndDeleteKeepAHistoryAndWhatWasForgottenCanBeLearntAgain() {
        Memory first = stored(memory.remember("The code word is amber."));
        Memory second = stored(memory.update(first.id(), "The code word is birch."));

        memory.delete(second.id());

        assertThat(memory.history(second.id())).extracting(Memory::text).containsExactly(first.text(), second.text());
        assertThat(memory.get(first.id())).isEmpty();
        assertThat(memory.recall(Query.of("code word").withAsOf(first.storedAt())))
                .isEmpty();
        assertThat(memory.remember("The code word is amber.")).isInstanceOf(WriteResult.Stored.class);
        assertThat(memory.remember("The code word is amber.")).isInstanceOf(WriteResult.Duplicate.class);
    }

    @Test
    void anIdFromAnotherScopeLooksLikeOneThatDoesNotExist() {
        String id = stored(memory.remember("The safe is behind the map.")).id();

        for (Scope other : List.of(scope.withUser("other"), scope.withTenant("other"), scope.withApp("other"))) {
            MemoryProvider stranger = vault.provider(other);
            assertThat(stranger.get(id)).isEmpty();
            assertThat(stranger.history(id)).isEmpty();
            assertFails(Reason.NOT_FOUND, () -> stranger.update(id, "Mine now."));
            assertFails(Reason.NOT_FOUND, () -> stranger.delete(id));
            assertThat(stranger.remember(Draft.note("Copy.").withLinks(List.of(Link.derivedFrom(id)))))
                    .isInstanceOf(WriteResult.Rejected.class);
        }
    }

    @Test
    void anAgentCannotWriteUpwardPoseAsAnOfficerOrDeleteWhatIsHeld() {
        Memory posed = stored(memory.remember(Draft.note("Signed, the officer.").withOrigin(Origin.OFFICER)));
        TestVaults.change(vault, posed, state -> state.withHeld(true));

        assertThat(posed.origin()).isEqualTo(Origin.USER);
        assertFails(
                Reason.NOT_ALLOWED, () -> memory.remember(Draft.note("For all.").withAudience(Audience.TENANT)));
        assertFails(Reason.NOT_ALLOWED, () -> memory.delete(posed.id()));
        assertFails(
                Reason.NOT_ALLOWED,
                () -> memory.supersede(posed.id(), Draft.note("Gone.").withLifecycle(Status.DELETED)));
    }

    @Test
    void theBufferTrimsToolOutputSummarisesOlderTurnsAndKeepsPairsWhenOneIsWithheld() {
        memory.onTurnComplete(
                "The harbour crane needs a new cable before the winter season.",
                "I will order a cable for the harbour crane.");
        String log = "step done\n".repeat(400) + "the pelican module failed";
        List<WriteResult> parts = memory.onTurnComplete(
                Turn.of("Build it.", "It failed.").withToolCall(new Turn.ToolCall("build", "", log, true)));

        TurnBuffer.View buffer = memory.buffer().read(2);
        assertThat(buffer.summary().orElseThrow().text()).contains("crane");
        assertThat(buffer.recent())
                .extracting(TurnBuffer.Entry::role)
                .containsExactly("assistant", "tool", "assistant");
        assertThat(buffer.recent().get(1).text()).hasSizeLessThan(2000).endsWith("the pelican module failed");
        assertThat(memory.recall(Query.of("pelican module")).get(0).memory().text())
                .isEqualTo(log);

        TestVaults.change(vault, stored(parts.get(2)), state -> state.withQuarantined(true));
        List<TurnBuffer.Entry> recent = memory.buffer().read(2).recent();
        assertThat(recent.get(1).text()).doesNotContain("pelican");
        assertThat(recent.get(1).callId()).isNotNull().isEqualTo(recent.get(0).callId());
    }

    @Test
    void aFailureThatWasPutRightIsFoundBeforeASimilarAction() {
        memory.onTurnComplete(Turn.of("Install it.", "That failed.")
                .withToolCall(new Turn.ToolCall("shell", "npm install", "EACCES: permission denied", true)));
        memory.onTurnComplete(Turn.of("Try again.", "Done.")
                .withToolCall(new Turn.ToolCall("shell", "npm install --prefix ~/.local", "ok", false)));
        memory.onTurnComplete(
                Turn.of("List files.", "Done.").withToolCall(new Turn.ToolCall("shell", "ls", "a b", false)));

        Episodes later = vault.provider(scope.withSession("s2")).episodes();

        assertThat(later.before("npm install left-pad", 3))
                .singleElement()
                .extracting(Memory::text)
                .asString()
                .contains("EACCES", "--prefix");
        assertThat(later.before("bake a lemon cake", 3)).isEmpty();
    }

    @Test
    void skillsAndToolsAreVersionedAndLoadedWhenTheIntentMatches() {
        String skill =
                "\uFEFF---\r\nname: \"review-expenses\"\r\ndescription: >\r\n  Check travel expense claims.\r\n---\r\nCompare receipts.";
        memory.skills().putSkill(skill);
        memory.skills().putSkill(skill + " Then sign.");
        memory.skills().putTools("""
                openapi: 3.0.0
                paths:
                  /rooms:
                    post: {operationId: bookRoom, summary: Book a meeting room, requestBody: {$ref: '#/components/Room'}}
                components: {Room: {seats: integer}}
                """);

        assertThat(memory.skills().skill("review-expenses").orElseThrow().version())
                .isEqualTo(2);
        assertThat(memory.skills().matching("go through my travel expenses", 3))
                .extracting(Memory::key)
                .containsExactly("review-expenses");
        assertThat(memory.skills().matching("book a meeting room", 3))
                .singleElement()
                .extracting(Memory::text)
                .asString()
                .contains("POST /rooms", "seats");
        assertThatThrownBy(() -> memory.skills().putSkill("# No front matter")).hasMessageContaining("front matter");
        assertThatThrownBy(() -> memory.skills().putTools("{\n\"name\": }")).hasMessageContaining("line 2");
    }

    @Test
    void manyThreadsShareOneProvider() {
        IntStream.range(0, 24).parallel().forEach(i -> {
            memory.onTurnComplete("Thanks!", "");
            memory.injectContext("thanks");
        });

        assertThat(memory.list(Kinds.TURN)).hasSize(24);
        assertThat(memory.validatePipeline()).isTrue();
    }

    private static Memory stored(WriteResult result) {
        assertThat(result).isInstanceOf(WriteResult.Stored.class);
        return result.written().orElseThrow();
    }

    private static void assertFails(Reason reason, Runnable action) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        VaultException.class, e -> assertThat(e.reason()).isEqualTo(reason));
    }
}
