package dev.memwarden.app.hosts.resident;

import dev.memwarden.app.hosts.mcp.Message;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** One client's {@code hook} or {@code mcp}, as the command that runs it inside the resident sees it. */
public final class Call {
    private static final Duration CONSOLIDATION = Duration.ofMillis(60);

    private final Wire wire;
    private final OpenVaults vaults;
    private final BooleanSupplier enter;
    private final Runnable leave;
    private final byte[] key;
    private final String[] arguments;
    private final Map<String, String> environment = new HashMap<>();
    private final byte[] input;
    private final boolean resumed;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final ByteArrayOutputStream notes = new ByteArrayOutputStream();
    private final AtomicBoolean entered = new AtomicBoolean();
    private @Nullable Vault vault;

    /** {@code enter} asks for a turn at the vault, which {@code leave} ends. A resident that is giving way refuses. */
    Call(Frame frame, Wire wire, OpenVaults vaults, BooleanSupplier enter, Runnable leave) throws IOException {
        this.wire = wire;
        this.vaults = vaults;
        this.enter = enter;
        this.leave = leave;
        key = frame.bytes(0);
        arguments = frame.text(1).split(Request.SEPARATOR, -1);
        String[] variables = frame.text(2).split(Request.SEPARATOR, -1);
        for (int at = 0; at + 1 < variables.length; at += 2) {
            environment.put(variables[at], variables[at + 1]);
        }
        input = frame.bytes(3);
        resumed = frame.flag(4);
    }

    public String[] arguments() {
        return Arrays.copyOf(arguments, arguments.length);
    }

    /** The client's, as far as it locates folders. */
    public Map<String, String> environment() {
        return environment;
    }

    public InputStream in() {
        return new ByteArrayInputStream(input);
    }

    /** It reaches the client with the exit status, so that a call that is repeated prints once. */
    public PrintStream out() {
        return new PrintStream(output, true, StandardCharsets.UTF_8);
    }

    public PrintStream err() {
        return new PrintStream(notes, true, StandardCharsets.UTF_8);
    }

    /** Whether an earlier resident served this MCP session, so that the host takes it for a working one. */
    public boolean isResumed() {
        return resumed;
    }

    /**
     * The vault, as the client's key unlocks it. It stays open for the next call.
     *
     * @param settings differs wherever the options do
     */
    public Vault unlock(VaultOptions options, String settings) {
        vault = vaults.unlockedBy(key, options, settings);
        return vault;
    }

    /** The lines of an MCP session. From here on only a line that uses the vault keeps the resident from ending. */
    public Message.Source messages() {
        try {
            sendNotes();
        } catch (IOException clientHasGone) {
            // The first line that is read finds that too.
        }
        leaveOnce();
        return new RelayedLines(wire, enter, leave);
    }

    /** Unless it sends a status, the client takes the call to the next resident. */
    void run(ToIntFunction<Call> command) throws IOException {
        if (!Client.relays(arguments[0]) || !enter.getAsBoolean()) {
            return;
        }
        entered.set(true);
        try {
            int status = command.applyAsInt(this);
            // A session goes on through a fault, as it did while its resident ran.
            if (status == 0 || !resumed) {
                sendNotes();
                wire.send(Frame.of(Frame.Kind.EXIT, status, output.toByteArray()));
            }
            if (vault != null) {
                tidyUp(vault);
            }
        } finally {
            leaveOnce();
        }
    }

    /** Nobody waits for this, and the next call comes sooner than the vault's own threads would get to it. */
    private static void tidyUp(Vault vault) {
        try {
            vault.lifecycle().consolidateFor(CONSOLIDATION);
        } catch (VaultException e) {
            // The jobs stay queued, and the pipeline's health shows both the fault and the backlog.
        }
        vault.health().saveCounts();
    }

    private void sendNotes() throws IOException {
        if (notes.size() > 0) {
            wire.send(Frame.of(Frame.Kind.NOTE, (Object) notes.toByteArray()));
            notes.reset();
        }
    }

    private void leaveOnce() {
        if (entered.getAndSet(false)) {
            leave.run();
        }
    }
}
