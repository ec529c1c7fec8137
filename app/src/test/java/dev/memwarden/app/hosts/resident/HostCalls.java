package dev.memwarden.app.hosts.resident;

import dev.memwarden.engine.text.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.node.ObjectNode;

/** What hosts send. */
final class HostCalls {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private HostCalls() {}

    static String prompt(String session, String text) {
        return Json.object()
                .put("hook_event_name", "UserPromptSubmit")
                .put("session_id", session)
                .put("prompt", text)
                .toString();
    }

    /** One line of MCP, with the arguments as names and values in turn. */
    static String call(int id, String tool, String... arguments) {
        ObjectNode call = Json.object().put("jsonrpc", "2.0").put("id", id).put("method", "tools/call");
        ObjectNode values = call.putObject("params").put("name", tool).putObject("arguments");
        for (int at = 0; at < arguments.length; at += 2) {
            values.put(arguments[at], arguments[at + 1]);
        }
        return call + "\n";
    }

    static void awaitNoResident(Path vault) {
        await(() -> Residents.of(vault).isEmpty());
    }

    static void await(BooleanSupplier condition) {
        for (long start = System.nanoTime(); !condition.getAsBoolean(); LockSupport.parkNanos(20_000_000)) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new AssertionError("It never happened");
            }
        }
    }
}
