package dev.memwarden.app.hosts.resident;

import dev.memwarden.app.hosts.LineReader;
import dev.memwarden.app.hosts.mcp.Message;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The resident's end of an {@link McpRelay}. */
final class RelayedLines implements Message.Source {
    private final Wire wire;
    private final BooleanSupplier enter;
    private final Runnable leave;
    private boolean batch;

    RelayedLines(Wire wire, BooleanSupplier enter, Runnable leave) {
        this.wire = wire;
        this.enter = enter;
        this.leave = leave;
    }

    @Override
    public boolean wasBatch() {
        return batch;
    }

    @Override
    public @Nullable Message next() {
        try {
            Frame frame = wire.receive();
            batch = frame.kind() == Frame.Kind.END && frame.flag(0);
            return frame.kind() == Frame.Kind.LINE
                    ? new Relayed(
                            frame.number(0), new LineReader.Line(frame.bytes(1), frame.number(2), true), frame.flag(3))
                    : null;
        } catch (IOException clientHasGone) {
            return null;
        }
    }

    /** False if the client cannot have got it. */
    private boolean send(Frame frame) {
        try {
            wire.send(frame);
            return true;
        } catch (IOException clientHasGone) {
            return false;
        }
    }

    private final class Relayed implements Message {
        private final long number;
        private final LineReader.Line line;
        private final boolean mayHaveRun;
        private final AtomicBoolean entered = new AtomicBoolean();

        Relayed(long number, LineReader.Line line, boolean mayHaveRun) {
            this.number = number;
            this.line = line;
            this.mayHaveRun = mayHaveRun;
        }

        @Override
        public LineReader.Line line() {
            return line;
        }

        @Override
        public boolean mayHaveRun() {
            return mayHaveRun;
        }

        /** The client hears first, since it has the next resident run whatever it does not know to have begun. */
        @Override
        public boolean begin() {
            entered.set(enter.getAsBoolean());
            if (entered.get() && send(Frame.of(Frame.Kind.BEGUN, number))) {
                return true;
            }
            wire.close();
            leaveOnce();
            return false;
        }

        @Override
        public void finish(@Nullable String reply) {
            send(Frame.of(Frame.Kind.FINISHED, number, Objects.requireNonNullElse(reply, "")));
            leaveOnce();
        }

        private void leaveOnce() {
            if (entered.getAndSet(false)) {
                leave.run();
            }
        }
    }
}
