package dev.memwarden.engine.langchain4j;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.data.message.ChatMessageType;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a chat's messages in a vault, each once and with its true origin. One that leaves the window stays in
 * long-term memory. One that is quarantined, restricted or erased comes back as a placeholder.
 *
 * <pre>{@code
 * ChatMemory chat = MessageWindowChatMemory.builder()
 *         .id("monday")
 *         .maxMessages(20)
 *         .chatMemoryStore(new VaultChatMemoryStore(vault, Scope.ofUser("ines")))
 *         .build();
 * }</pre>
 */
public final class VaultChatMemoryStore implements ChatMemoryStore {
    /** What stands in for a message that may not be served. */
    public static final String WITHHELD = "[This message is withheld.]";

    private static final int VERSION = 1;

    /** A place in the window. It outlives an erasure, so it holds no text: {@code callId} and {@code tool} only pair a result with its call. */
    private record Slot(
            @JsonProperty("memoryId") String memoryId,
            @JsonProperty("digest") String digest,
            @JsonProperty("type") ChatMessageType type,
            @JsonProperty("callId") @Nullable String callId,
            @JsonProperty("tool") @Nullable String tool) {
        ChatMessage placeholder() {
            return type == ChatMessageType.TOOL_EXECUTION_RESULT
                    ? ToolExecutionResultMessage.from(callId, tool, WITHHELD)
                    : ChatMessages.ofText(type, WITHHELD);
        }
    }

    private record Window(
            @JsonProperty("version") int version,
            @JsonProperty("slots") List<Slot> slots) {}

    private final Vault vault;
    private final Function<Object, Scope> scopes;

    /** For one user, whose sessions are the memory ids. */
    public VaultChatMemoryStore(Vault vault, Scope scope) {
        this(vault, memoryId -> scope.withSession(memoryId.toString()));
    }

    /** For a service with many users: {@code scopes} tells whose chat a memory id names. */
    public VaultChatMemoryStore(Vault vault, Function<Object, Scope> scopes) {
        this.vault = vault;
        this.scopes = scopes;
    }

    @Override
    public List<ChatMessage> getMessages(Object memoryId) {
        List<Slot> slots = window(memoryId);
        Map<String, Memory> memories = visible(memoryId, slots);
        List<ChatMessage> messages = new ArrayList<>();
        boolean callWithheld = false;
        for (Slot slot : slots) {
            Memory memory = memories.get(slot.memoryId);
            if (slot.type != ChatMessageType.TOOL_EXECUTION_RESULT) {
                callWithheld = memory == null && slot.type == ChatMessageType.AI;
            } else if (callWithheld) {
                continue; // Model providers refuse a result that follows no call.
            }
            messages.add(memory == null ? slot.placeholder() : ChatMessages.message(slot.type, memory));
        }
        return messages;
    }

    /** @throws VaultException if a message is invalid, such as one past the vault's limits */
    @Override
    public void updateMessages(Object memoryId, List<ChatMessage> messages) {
        List<Slot> unmatched = new ArrayList<>(window(memoryId));
        List<Slot> slots = new ArrayList<>();
        for (ChatMessage message : messages) {
            String digest = digest(message);
            int at = IntStream.range(0, unmatched.size())
                    .filter(index -> unmatched.get(index).digest.equals(digest)
                            || unmatched.get(index).placeholder().equals(message))
                    .findFirst()
                    .orElse(-1);
            slots.add(at < 0 ? store(memoryId, message) : unmatched.remove(at));
        }
        save(memoryId, slots);
    }

    /** Empties the window and deletes its messages, unless one is on legal hold. Only an erasure removes their bytes. */
    @Override
    public void deleteMessages(Object memoryId) {
        vault.provider(scopes.apply(memoryId))
                .deleteAll(visible(memoryId, window(memoryId)).keySet());
        save(memoryId, List.of());
    }

    private Slot store(Object memoryId, ChatMessage message) {
        WriteResult result = vault.provider(scopes.apply(memoryId)).remember(ChatMessages.draft(message));
        if (result instanceof WriteResult.Rejected rejected) {
            throw VaultException.badInput(rejected.reason());
        }
        String id = result.written().map(Memory::id).orElse("");
        // The masking policy may have changed the text, and the host will hand back what it is given.
        String digest = digest(result.written()
                .map(memory -> ChatMessages.message(message.type(), memory))
                .orElse(message));
        return message instanceof ToolExecutionResultMessage toolResult
                ? new Slot(id, digest, message.type(), toolResult.id(), toolResult.toolName())
                : new Slot(id, digest, message.type(), null, null);
    }

    private String digest(ChatMessage message) {
        return vault.hosts().digest(ChatMessageSerializer.messageToJson(message));
    }

    private Map<String, Memory> visible(Object memoryId, List<Slot> slots) {
        return vault
                .provider(scopes.apply(memoryId))
                .getAll(slots.stream().map(Slot::memoryId).toList())
                .stream()
                .collect(Collectors.toMap(Memory::id, memory -> memory, (first, again) -> first));
    }

    private List<Slot> window(Object memoryId) {
        return vault.hosts()
                .bookmark(scopes.apply(memoryId), "langchain4j " + memoryId)
                .map(saved -> Json.mapper().readValue(saved, Window.class).slots)
                .orElse(List.of());
    }

    private void save(Object memoryId, List<Slot> slots) {
        String state = Json.mapper().writeValueAsString(new Window(VERSION, slots));
        vault.hosts().saveBookmark(scopes.apply(memoryId), "langchain4j " + memoryId, state);
    }
}
