package dev.memwarden.engine.working;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.Turn;
import org.jspecify.annotations.Nullable;

/** How a tool call and its result are stored: as two memories, since the agent wrote one and the tool the other. */
final class ToolTurns {
    private static final String PAIR = "call";
    private static final String FAILED = "failed";

    private ToolTurns() {}

    static Draft call(Turn.ToolCall call, String pair) {
        return Draft.of(Tier.EPISODIC, Kinds.TOOL_CALL, (call.tool() + " " + call.arguments()).strip())
                .withRole("assistant")
                .withKey(call.tool())
                .withMetadata(PAIR, pair);
    }

    static Draft result(Turn.ToolCall call, String pair) {
        Draft draft = Draft.turn("tool", call.result().isBlank() ? "(no output)" : call.result())
                .withMetadata(PAIR, pair);
        return call.failed() ? draft.withMetadata(FAILED, "true") : draft;
    }

    /** What a call and its result have in common; null for any other turn. */
    static @Nullable String pair(Memory memory) {
        return memory.metadata().get(PAIR);
    }

    static boolean isCall(Memory memory) {
        return memory.kind().equals(Kinds.TOOL_CALL);
    }

    static boolean failed(Memory result) {
        return result.metadata().containsKey(FAILED);
    }
}
