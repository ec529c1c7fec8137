package dev.memwarden.app.hosts.resident;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.OptionalInt;

/** Has the resident run {@code hook} or {@code mcp}, and passes its bytes on without reading them. */
public final class Client {
    /** For how many seconds a resident stays without a call. With 0 there is none. */
    public static final String IDLE_VARIABLE = "MEMWARDEN_RESIDENT_IDLE";

    /** How many residents in a row may end without an answer. */
    static final int ATTEMPTS = 5;

    static final String LOST = "Memwarden's resident process keeps ending, or cannot start. \"memwarden resident run\""
            + " shows why; " + IDLE_VARIABLE + "=0 does without it.";

    private static final int HOOK_FAILED = 1;

    private Client() {}

    /** The exit status; empty, with the input unread, if the command has to run in this process. */
    public static OptionalInt run(
            String[] args, Map<String, String> environment, InputStream in, PrintStream out, PrintStream err) {
        boolean wanted = args.length > 0 && relays(args[0]) && !"0".equals(environment.get(IDLE_VARIABLE));
        Request request = wanted ? Request.of(args, environment) : null;
        if (request == null) {
            return OptionalInt.empty();
        }
        Connector connector = new Connector(request);
        Wire wire = connector.connect();
        if (wire == null) {
            return OptionalInt.empty();
        }
        return OptionalInt.of(
                args[0].equals("hook")
                        ? hook(request, connector, wire, in, out, err)
                        : new McpRelay(request, connector, out, err).run(wire, in));
    }

    static boolean relays(String command) {
        return command.equals("hook") || command.equals("mcp");
    }

    /** An event that is handled twice is recorded once, so it simply goes to the next resident if this one ends. */
    private static int hook(
            Request request, Connector connector, Wire first, InputStream in, PrintStream out, PrintStream err) {
        Frame call;
        try {
            call = request.call(in.readNBytes(Wire.LONGEST_INPUT), false);
        } catch (IOException e) {
            first.close();
            err.println("The hook event on standard input cannot be read.");
            return HOOK_FAILED;
        }
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            try (Wire wire = attempt == 0 ? first : connector.connect()) {
                if (wire == null) {
                    break;
                }
                wire.send(call);
                Frame frame = wire.receive();
                for (; frame.kind() == Frame.Kind.NOTE; frame = wire.receive()) {
                    err.write(frame.bytes(0));
                }
                int status = (int) frame.number(0);
                out.write(frame.bytes(1));
                return out.checkError() ? HOOK_FAILED : status;
            } catch (IOException ended) {
                // It gave way, or was killed.
            }
        }
        err.println(LOST);
        return HOOK_FAILED;
    }
}
