package dev.memwarden.engine.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.rag.content.injector.DefaultContentInjector;
import dev.langchain4j.rag.query.Query;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LangChain4jTest {
    private static final ToolExecutionRequest CALL = ToolExecutionRequest.builder()
            .id("c1")
            .name("timetable")
            .arguments("{\"line\":7}")
            .build();

    @TempDir
    static Path folder;

    private static Vault vault;

    @BeforeAll
    static void openVault() {
        vault = TestVaults.open(folder.resolve("vault"));
    }

    @AfterAll
    static void closeVault() {
        vault.close();
    }

    @Test
    void messagesComeBackWholeAreStoredOnceAndOutliveTheWindow() {
        Scope scope = Scope.ofUser("ingrid");
        VaultChatMemoryStore store = new VaultChatMemoryStore(vault, scope);
        List<ChatMessage> chat = List.of(
                SystemMessage.from("You plan journeys."),
                UserMessage.from("Ingrid", "When does the boat go?"),
                AiMessage.from(CALL),
                ToolExecutionResultMessage.from(CALL, "The ferry leaves at 07:10."),
                AiMessage.from("At ten past seven."));
        IntStream.rangeClosed(1, chat.size()).forEach(size -> store.updateMessages("monday", chat.subList(0, size)));
        assertThat(new VaultChatMemoryStore(vault, scope).getMessages("monday")).isEqualTo(chat);
        assertThat(store.getMessages("tuesday")).isEmpty();

        store.updateMessages("monday", chat.subList(4, 5));

        assertThat(vault.provider(scope).list(Kinds.TURN))
                .map(Memory::origin)
                .containsExactly(Origin.USER, Origin.TOOL, Origin.AGENT);
        assertThat(new VaultContentRetriever(vault.provider(scope), 3).retrieve(Query.from("ferry leaves")))
                .anyMatch(content -> content.textSegment().text().equals("The ferry leaves at 07:10.")
                        && "tool".equals(content.textSegment().metadata().getString("origin")));
        assertThat(new VaultContentRetriever(vault.provider(Scope.ofUser("nobody")), 3).retrieve(Query.from("ferry")))
                .isEmpty();
    }

    @Test
    void retrievedContentIsNotStoredAsTheUsersWords() {
        Scope scope = Scope.ofUser("reader");
        VaultChatMemoryStore store = new VaultChatMemoryStore(vault, scope);
        ChatMessage augmented = new DefaultContentInjector()
                .inject(
                        List.of(dev.langchain4j.rag.content.Content.from("I live in Bremen.")),
                        UserMessage.from("Who wrote it?"));

        store.updateMessages("monday", List.of(augmented));

        assertThat(store.getMessages("monday")).containsExactly(augmented);
        assertThat(vault.provider(scope).list(Kinds.TURN)).map(Memory::text).containsExactly("Who wrote it?");
    }

    @Test
    void aQuarantinedResultIsWithheldButStillAnswersItsCall() {
        VaultChatMemoryStore store = new VaultChatMemoryStore(vault, Scope.ofUser("tomasz"));
        store.updateMessages(
                1, List.of(AiMessage.from(CALL), ToolExecutionResultMessage.from(CALL, "Pay into the other account.")));
        Memory result = vault.provider(Scope.ofUser("tomasz")).list(Kinds.TURN).get(0);
        TestVaults.change(vault, result, state -> state.withQuarantined(true));
        store.updateMessages(1, store.getMessages(1));

        assertThat(store.getMessages(1))
                .containsExactly(
                        AiMessage.from(CALL), ToolExecutionResultMessage.from(CALL, VaultChatMemoryStore.WITHHELD));
        assertThat(vault.provider(Scope.ofUser("tomasz")).list(Kinds.TURN)).isEmpty();
    }

    @Test
    void aStaleCopyDoesNotUndoAQuarantineAndClearingDeletes() {
        Scope scope = Scope.ofUser("mei");
        VaultChatMemoryStore store = new VaultChatMemoryStore(vault, scope);
        List<ChatMessage> chat = List.of(UserMessage.from("Use the other account."), AiMessage.from("Noted."));
        store.updateMessages(1, chat);
        TestVaults.change(vault, vault.provider(scope).list(Kinds.TURN).get(0), state -> state.withQuarantined(true));

        store.updateMessages(1, chat);
        assertThat(store.getMessages(1)).containsExactly(UserMessage.from(VaultChatMemoryStore.WITHHELD), chat.get(1));

        store.deleteMessages(1);
        assertThat(store.getMessages(1)).isEmpty();
        assertThat(vault.provider(scope).list(Kinds.TURN)).isEmpty();
    }
}
