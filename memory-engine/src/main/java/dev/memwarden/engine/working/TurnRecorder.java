package dev.memwarden.engine.working;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Turn;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.personal.pii.PiiFinder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Stores one exchange as its parts, each with its true origin, and notes the tool errors that were put right. */
public final class TurnRecorder {
    private final AgentEdits edits;
    private final Supplier<Episodes> episodes;

    public TurnRecorder(AgentEdits edits, Supplier<Episodes> episodes) {
        this.edits = edits;
        this.episodes = episodes;
    }

    public List<WriteResult> record(Turn given) {
        Turn turn = masked(given);
        List<Draft> drafts = new ArrayList<>();
        // An exchange with nothing in it is still written, so that the host is told that it was rejected.
        if (!turn.user().isBlank()
                || (turn.assistant().isBlank() && turn.toolCalls().isEmpty())) {
            drafts.add(part(turn, "user", Draft.turn("user", turn.user())));
        }
        for (int i = 0; i < turn.toolCalls().size(); i++) {
            Turn.ToolCall call = turn.toolCalls().get(i);
            String pair = Ids.random();
            drafts.add(part(turn, "call-" + (i + 1), ToolTurns.call(call, pair)));
            drafts.add(part(turn, "result-" + (i + 1), ToolTurns.result(call, pair)));
        }
        if (!turn.assistant().isBlank()) {
            drafts.add(part(turn, "assistant", Draft.turn("assistant", turn.assistant())));
        }
        List<WriteResult> results = edits.remember(drafts);
        if (!turn.toolCalls().isEmpty()) {
            episodes.get().learnFromSession();
        }
        return results;
    }

    private static Turn masked(Turn turn) {
        return new Turn(
                PiiFinder.maskCredentials(turn.user()),
                PiiFinder.maskCredentials(turn.assistant()),
                turn.toolCalls().stream()
                        .map(call -> new Turn.ToolCall(
                                call.tool(),
                                PiiFinder.maskCredentials(call.arguments()),
                                PiiFinder.maskCredentials(call.result()),
                                call.failed()))
                        .toList(),
                turn.id(),
                turn.time(),
                turn.importance());
    }

    private static Draft part(Turn turn, String name, Draft draft) {
        return draft.withSourceId(turn.id() == null ? null : turn.id() + "/" + name)
                .withCreatedAt(turn.time())
                .withImportance(turn.importance());
    }
}
