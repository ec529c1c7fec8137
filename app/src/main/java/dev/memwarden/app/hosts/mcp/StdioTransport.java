package dev.memwarden.app.hosts.mcp;

import dev.memwarden.app.hosts.LineReader;
import dev.memwarden.engine.text.Json;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Carries the SDK's server over a pair of streams. Unlike the SDK's own stdio transport, it answers a malformed line
 * and reads on, sends the replies still due when the input ends, and honours cancellation.
 */
final class StdioTransport implements McpStatelessServerTransport {
    static final int MAX_MESSAGE_BYTES = 8 * 1024 * 1024;

    /** Methods that use the vault. All others are answered at once, even while one of these runs. */
    private static final Set<String> QUEUED = Set.of("tools/call", "resources/read");

    private final OutputStream out;
    private final CallQueue calls = new CallQueue(this::send);
    private @Nullable McpStatelessServerHandler server;

    StdioTransport(OutputStream out) {
        this.out = out;
    }

    @Override
    public void setMcpHandler(McpStatelessServerHandler handler) {
        server = handler;
    }

    @Override
    public List<String> protocolVersions() {
        return List.of(
                ProtocolVersions.MCP_2024_11_05,
                ProtocolVersions.MCP_2025_03_26,
                ProtocolVersions.MCP_2025_06_18,
                ProtocolVersions.MCP_2025_11_25);
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.fromRunnable(() -> finish(Duration.ZERO));
    }

    /** Takes messages until the input ends or breaks, which both mean that the host is done. */
    void read(InputStream in) {
        LineReader lines = new LineReader(in, MAX_MESSAGE_BYTES);
        try {
            for (LineReader.Line line = lines.next(); line != null; line = lines.next()) {
                accept(line);
            }
        } catch (IOException e) {
            send(error(null, ErrorCodes.INTERNAL_ERROR, "The server's input broke."));
        }
    }

    /** Gives the calls in flight that long, and tells the host of each that did not make it. */
    void finish(Duration patience) {
        calls.close(patience, this::abandon);
    }

    private void abandon(Object id, boolean started) {
        String outcome = started ? "this call may or may not have taken effect." : "this call was not run.";
        send(error(id, ErrorCodes.INTERNAL_ERROR, "The server is shutting down: " + outcome));
    }

    private void accept(LineReader.Line line) {
        if (line.tooLong()) {
            send(error(null, ErrorCodes.INVALID_REQUEST, "A message may hold 8 MiB at most."));
            return;
        }
        try {
            JsonNode message = Json.mapper().readTree(line.bytes());
            if (!message.isMissingNode()) {
                accept(message);
            }
        } catch (JacksonException e) {
            send(error(null, ErrorCodes.PARSE_ERROR, "Parse error: the line is not one JSON value in UTF-8."));
        }
    }

    private void accept(JsonNode message) {
        Object id = idOf(message.path("id"));
        if (!message.has("method") && (message.has("result") || message.has("error"))) {
            return; // We send no requests, so no response is awaited.
        }
        boolean wellFormed = "2.0".equals(message.path("jsonrpc").stringValue(""))
                && message.path("method").isString()
                && (id != null || !message.has("id"));
        if (!wellFormed) {
            send(error(id, ErrorCodes.INVALID_REQUEST, "Invalid request: expected one JSON-RPC 2.0 object."));
            return;
        }
        String method = message.path("method").stringValue();
        JsonNode params = message.path("params");
        if (id == null) {
            notified(method, params);
        } else if (!QUEUED.contains(method)) {
            send(answer(id, method, params));
        } else if (!calls.add(id, () -> answer(id, method, params))) {
            abandon(id, false);
        }
    }

    private void notified(String method, JsonNode params) {
        Object cancelled = idOf(params.path("requestId"));
        if (method.equals("notifications/cancelled") && cancelled != null) {
            calls.cancel(cancelled);
        }
    }

    private String answer(Object id, String method, JsonNode params) {
        if (!fits(method, params)) {
            return error(id, ErrorCodes.INVALID_PARAMS, "Invalid params for " + method + ".");
        }
        try {
            Object values = params.isObject() ? Json.mapper().treeToValue(params, Map.class) : Map.of();
            JSONRPCResponse response = Objects.requireNonNull(server)
                    .handleRequest(McpTransportContext.EMPTY, new JSONRPCRequest(method, id, values))
                    .block();
            return Json.mapper().writeValueAsString(response);
        } catch (McpError e) {
            return Json.mapper().writeValueAsString(JSONRPCResponse.error(id, e.getJsonRpcError()));
        } catch (JacksonException | IllegalArgumentException e) {
            return error(id, ErrorCodes.INVALID_PARAMS, "Invalid params for " + method + ".");
        } catch (RuntimeException | OutOfMemoryError e) {
            return error(
                    id,
                    ErrorCodes.INTERNAL_ERROR,
                    "Internal error: " + e.getClass().getSimpleName());
        }
    }

    /** The SDK would report these slips of the host as internal errors. */
    private static boolean fits(String method, JsonNode params) {
        return switch (method) {
            case "tools/call" ->
                params.path("name").isString()
                        && (!params.hasNonNull("arguments")
                                || params.path("arguments").isObject());
            case "resources/read" -> params.path("uri").isString();
            default -> params.isObject() || params.isMissingNode() || params.isNull();
        };
    }

    private static @Nullable Object idOf(JsonNode id) {
        if (id.isString()) {
            return id.stringValue();
        }
        return id.isIntegralNumber() && id.canConvertToLong() ? id.longValue() : null;
    }

    private static String error(@Nullable Object id, int code, String message) {
        ObjectNode reply = Json.object().put("jsonrpc", "2.0").putPOJO("id", id);
        reply.putObject("error").put("code", code).put("message", message);
        return reply.toString();
    }

    private synchronized void send(String message) {
        try {
            out.write((message + "\n").getBytes(StandardCharsets.UTF_8));
            out.flush();
        } catch (IOException e) {
            // The host has stopped listening. Its writes still count, and the end of its input ends the process.
        }
    }
}
