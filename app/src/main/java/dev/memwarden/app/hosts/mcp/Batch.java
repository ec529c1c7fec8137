package dev.memwarden.app.hosts.mcp;

import dev.memwarden.app.hosts.LineReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stands for each message of a JSON-RPC batch, and answers its line once the last of them has ended. */
final class Batch implements Message {
    static final int MOST_MESSAGES = 1000;

    private final Message whole;
    private final List<String> replies = new ArrayList<>();
    private int unfinished;
    private boolean begun;

    Batch(Message whole, int size) {
        this.whole = whole;
        unfinished = size;
    }

    @Override
    public LineReader.Line line() {
        return whole.line();
    }

    @Override
    public boolean mayHaveRun() {
        return whole.mayHaveRun();
    }

    @Override
    public synchronized boolean begin() {
        begun = begun || whole.begin();
        return begun;
    }

    @Override
    public synchronized void finish(@Nullable String reply) {
        if (reply != null) {
            replies.add(reply);
        }
        if (--unfinished == 0) {
            whole.finish(replies.isEmpty() ? null : "[" + String.join(",", replies) + "]");
        }
    }
}
