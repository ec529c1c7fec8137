package dev.memwarden.engine.langchain4j;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageDeserializer;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.data.message.ChatMessageType;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Tier;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns LangChain4j's messages into memories, and back. */
final class ChatMessages {
    /** Holds the whole message where its text alone would lose something, such as a tool call or an image. */
    private static final String WHOLE = "langchain4j";

    /** With this LangChain4j appends retrieved content to the user's message. The chat gets it back from the whole. */
    private static final String RETRIEVED = "\n\nAnswer using the following information:\n";

    private static final String NO_TEXT = "(no text)";

    private ChatMessages() {}

    static Draft draft(ChatMessage message) {
        Draft draft = words(message);
        boolean plain = ofText(message.type(), draft.text()).equals(message);
        return plain ? draft : draft.withMetadata(WHOLE, ChatMessageSerializer.messageToJson(message));
    }

    static ChatMessage message(ChatMessageType type, Memory memory) {
        String whole = memory.metadata().get(WHOLE);
        return whole == null ? ofText(type, memory.text()) : ChatMessageDeserializer.messageFromJson(whole);
    }

    static ChatMessage ofText(ChatMessageType type, String text) {
        return switch (type) {
            case SYSTEM -> SystemMessage.from(text);
            case AI -> AiMessage.from(text);
            default -> UserMessage.from(text);
        };
    }

    private static Draft words(ChatMessage message) {
        if (message instanceof SystemMessage system) {
            // The host's own instructions belong to this session, and are nothing to recall in another.
            return Draft.of(Tier.WORKING, "instructions", system.text())
                    .withRole("system")
                    .withOrigin(Origin.USER);
        }
        if (message instanceof UserMessage user) {
            return Draft.turn("user", text(texts(user.contents()).map(said -> said.split(RETRIEVED, 2)[0])))
                    .withSpeaker(user.name());
        }
        if (message instanceof ToolExecutionResultMessage result) {
            return Draft.turn("tool", text(texts(result.contents())));
        }
        if (message instanceof AiMessage answer) {
            Stream<String> calls =
                    answer.toolExecutionRequests().stream().map(call -> call.name() + " " + call.arguments());
            String kind = answer.hasToolExecutionRequests() ? Kinds.TOOL_CALL : Kinds.TURN;
            return Draft.of(Tier.EPISODIC, kind, text(Stream.concat(Stream.ofNullable(answer.text()), calls)))
                    .withRole("assistant");
        }
        return Draft.turn(null, ChatMessageSerializer.messageToJson(message));
    }

    private static Stream<String> texts(List<Content> contents) {
        return contents.stream()
                .flatMap(part -> part instanceof TextContent text ? Stream.of(text.text()) : Stream.empty());
    }

    private static String text(Stream<String> parts) {
        String text = parts.collect(Collectors.joining("\n"));
        return text.isBlank() ? NO_TEXT : text;
    }
}
