package dev.memwarden.engine.working;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.Turn;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.write.WriteHook;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Action, error and correction: what an agent should see before it tries something like it again. */
public final class Episodes {
    private static final int LOOK_BACK = 40;
    private static final int PART_LENGTH = 600;

    private record Attempt(Memory call, Memory result) {}

    private final AgentAccess access;
    private final AgentRecall recall;

    public Episodes(AgentAccess access, AgentRecall recall) {
        this.access = access;
        this.recall = recall;
    }

    /** Stores an episode that the host noticed. Those within the tool calls of a {@link Turn} are found anyway. */
    public WriteResult record(String action, String error, String correction) {
        if (action.isBlank() || error.isBlank() || correction.isBlank()) {
            throw VaultException.badInput("An episode needs an action, an error and a correction.");
        }
        return access.write(List.of(draft(action, error, correction).withOrigin(Origin.AGENT)), WriteHook.NONE)
                .get(0);
    }

    /**
     * The episodes that bear on an action which the agent is about to take, best first.
     *
     * @throws VaultException if the limit is not from 1 to 1,000
     */
    public List<Memory> before(String action, int limit) {
        return recall.relevant(
                Query.of(action).withKind(Kinds.EPISODE).withLimit(limit).withArchived(true));
    }

    /** Stores an episode for each recent failure that a different, successful call of the same tool followed. */
    void learnFromSession() {
        Map<String, Memory> calls = new HashMap<>();
        Map<String, Attempt> failures = new HashMap<>();
        List<Draft> episodes = new ArrayList<>();
        for (Memory turn : access.read(sql -> access.latestTurns(sql, LOOK_BACK).stream()
                .filter(access::sees)
                .map(MemoryRow::memory)
                .toList())) {
            String pair = String.valueOf(ToolTurns.pair(turn));
            Memory call = ToolTurns.isCall(turn) ? calls.put(pair, turn) : calls.remove(pair);
            if (ToolTurns.isCall(turn) || call == null || ToolTurns.pair(turn) == null) {
                continue;
            }
            Attempt failure = ToolTurns.failed(turn)
                    ? failures.put(call.key(), new Attempt(call, turn))
                    : failures.remove(call.key());
            if (!ToolTurns.failed(turn)
                    && failure != null
                    && !failure.call.text().equals(call.text())) {
                episodes.add(derive(failure, call));
            }
        }
        // Those that are known already come back as duplicates.
        if (!episodes.isEmpty()) {
            access.writeDerived(episodes);
        }
    }

    private Draft derive(Attempt failure, Memory correction) {
        return draft(
                        Texts.line(failure.call.text(), PART_LENGTH),
                        Texts.line(failure.result.text(), PART_LENGTH),
                        Texts.line(correction.text(), PART_LENGTH))
                .withOrigin(Origin.TOOL)
                .withKey(correction.key())
                .withCreatedAt(correction.createdAt())
                .withLinks(Stream.of(failure.call, failure.result, correction)
                        .map(part -> Link.derivedFrom(part.id()))
                        .toList());
    }

    private Draft draft(String action, String error, String correction) {
        String text = "Action: " + action + "\nError: " + error + "\nCorrection: " + correction;
        return Draft.of(Tier.EPISODIC, Kinds.EPISODE, text).withScope(access.scope());
    }
}
