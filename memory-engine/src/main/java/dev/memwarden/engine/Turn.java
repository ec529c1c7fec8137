package dev.memwarden.engine;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One exchange between a user and an agent.
 *
 * <pre>{@code
 * provider.onTurnComplete(Turn.of("I moved to Leiden.", "Noted.").withId("message-41"));
 * }</pre>
 *
 * @param id  the host's own id for it, which makes sending it twice harmless
 * @param time when it happened; null for now
 * @param importance from 1 to 10; null leaves it to the engine's rule
 */
public record Turn(
        String user,
        String assistant,
        List<ToolCall> toolCalls,
        @Nullable String id,
        @Nullable Instant time,
        @Nullable Integer importance) {

    /** A tool that the agent called on the way to its answer. If it failed, the result is the error. */
    public record ToolCall(String tool, String arguments, String result, boolean failed) {}

    public Turn {
        toolCalls = List.copyOf(toolCalls);
    }

    /** Either side may be empty. */
    public static Turn of(String user, String assistant) {
        return new Turn(user, assistant, List.of(), null, null, null);
    }

    public Turn withToolCall(ToolCall call) {
        return new Turn(
                user,
                assistant,
                Stream.concat(toolCalls.stream(), Stream.of(call)).toList(),
                id,
                time,
                importance);
    }

    /** A copy with the host's own id for it, so that it is stored once however often it is sent. */
    public Turn withId(@Nullable String value) {
        return new Turn(user, assistant, toolCalls, value, time, importance);
    }

    public Turn withTime(@Nullable Instant value) {
        return new Turn(user, assistant, toolCalls, id, value, importance);
    }

    public Turn withImportance(@Nullable Integer value) {
        return new Turn(user, assistant, toolCalls, id, time, value);
    }
}
