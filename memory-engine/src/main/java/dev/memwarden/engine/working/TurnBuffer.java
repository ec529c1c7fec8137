package dev.memwarden.engine.working;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.lifecycle.RollingSummary;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.text.Texts;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A session's recent turns as they go into a prompt, with a rolling summary of the older ones. */
public final class TurnBuffer {
    /**
     * One message.
     *
     * @param text trimmed if it is long tool output, and a placeholder if the memory is withheld
     * @param callId the same for a tool call and its result; null for other turns
     */
    public record Entry(
            String memoryId,
            String role,
            String text,
            @Nullable String callId,
            boolean withheld) {}

    /**
     * The buffer at one moment.
     *
     * @param summary of the turns before the recent ones, if there are any
     * @param recent oldest first
     */
    public record View(Optional<Memory> summary, List<Entry> recent) {}

    private static final String PLACEHOLDER = "[This message is withheld.]";
    private static final int TOOL_HEAD = 1200;
    private static final int TOOL_TAIL = 400;
    private static final int SUMMARISED_TURNS = 200;
    private static final int SUMMARY_LENGTH = 1200;

    private final AgentAccess access;
    private final RollingSummary summaries;

    public TurnBuffer(AgentAccess access, RollingSummary summaries) {
        this.access = access;
        this.summaries = summaries;
    }

    /** The last {@code size} messages, or one more so that a tool's result does not come without its call. */
    public View read(int size) {
        if (size < 1 || size > 10_000) {
            throw VaultException.badInput("The buffer's size must be from 1 to 10,000.");
        }
        Set<Long> visible = new HashSet<>();
        List<MemoryRow> rows = access
                .read(sql -> {
                    List<MemoryRow> turns = access.latestTurns(sql, size + SUMMARISED_TURNS);
                    turns.stream().filter(access::sees).forEach(turn -> visible.add(turn.row()));
                    return turns;
                })
                .stream()
                .filter(row -> row.memory().status() != Status.DELETED || ToolTurns.pair(row.memory()) != null)
                .toList();
        int from = Math.max(0, rows.size() - size);
        if (from > 0 && isResultOf(rows.get(from).memory(), rows.get(from - 1).memory())) {
            from--;
        }
        List<MemoryRow> recent = rows.subList(from, rows.size());
        List<Memory> older = rows.subList(0, from).stream()
                .filter(row -> visible.contains(row.row()))
                .map(MemoryRow::memory)
                .toList();
        Optional<Memory> summary =
                older.isEmpty() ? Optional.empty() : summaries.summarise(access.checked(), older, SUMMARY_LENGTH);
        access.served(recent.stream()
                .filter(row -> visible.contains(row.row()))
                .map(MemoryRow::memory)
                .toList());
        return new View(
                summary,
                recent.stream()
                        .map(row -> entry(row.memory(), !visible.contains(row.row())))
                        .toList());
    }

    private static boolean isResultOf(Memory result, Memory call) {
        String pair = ToolTurns.pair(result);
        return pair != null && pair.equals(ToolTurns.pair(call));
    }

    private static Entry entry(Memory memory, boolean withheld) {
        String role = Objects.requireNonNullElse(memory.role(), "user");

        String text = withheld ? PLACEHOLDER : role.equals("tool") ? trimmed(memory) : memory.text();
        return new Entry(memory.id(), role, text, ToolTurns.pair(memory), withheld);
    }

    // The start says what ran, and the end how it went.
    private static String trimmed(Memory memory) {
        String text = memory.text();
        if (text.length() <= TOOL_HEAD + 2 * TOOL_TAIL) {
            return text;
        }
        String head = Texts.head(text, TOOL_HEAD);
        String tail = text.substring(Texts.head(text, text.length() - TOOL_TAIL).length());
        String cut = Texts.count(text.length() - head.length() - tail.length(), "character", "characters");
        return head + "\n[" + cut + " left out; the whole output is memory " + memory.id() + "]\n" + tail;
    }
}
