package dev.memwarden.app.hosts.mcp;

import dev.memwarden.engine.text.Json;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Carries the SDK's server over a session's lines. Unlike the SDK's own stdio transport, it answers a malformed line
 * and reads on, sends the replies still due when the input ends, and honours cancellation.
 */
final class StdioTransport implements McpStatelessServerTransport {
    /** Methods that use the vault. All others are answered at once, even while one of these runs. */
    private static final Set<String> QUEUED = Set.of("tools/call", "resources/read");

    private final Predicate<String> onlyReads;
    private final Object identity;
    private final Object discovery;
    private final CallQueue calls = new CallQueue();
    private @Nullable McpStatelessServerHandler server;

    /**
     * @param onlyReads whether the tool of that name can be run twice with no harm
     * @param identity the server's name and version
     * @param discovery what it offers, for a host that makes no handshake
     */
    StdioTransport(Predicate<String> onlyReads, Object identity, Object discovery) {
        this.identity = identity;
        this.discovery = discovery;
        this.onlyReads = onlyReads;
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

    /** Takes messages until the host is done. */
    void read(Message.Source messages) {
        for (Message message = messages.next(); message != null; message = messages.next()) {
            accept(message);
        }
    }

    /** Gives the calls in flight that long, and tells the host of each that did not make it. */
    void finish(Duration patience) {
        calls.close(patience, StdioTransport::abandoned);
    }

    /** Answers a message with no server: a tool's call with that result, and any other request with that error. */
    static void refuse(Message message, Object result, String why, Object identity) {
        JsonNode json;
        try {
            json = Json.mapper().readTree(message.line().bytes());
        } catch (JacksonException e) {
            message.finish(error(null, ErrorCodes.PARSE_ERROR, why));
            return;
        }
        Object id = idOf(json.path("id"));
        if (id == null) {
            message.finish(null);
        } else if (json.path("method").stringValue("").equals("tools/call")) {
            message.finish(reply("tools/call", json.path("params"), JSONRPCResponse.result(id, result), identity));
        } else {
            message.finish(error(id, ErrorCodes.INTERNAL_ERROR, why));
        }
    }

    private static String abandoned(Object id, boolean started) {
        String outcome = started ? "this call may or may not have taken effect." : "this call was not run.";
        return error(id, ErrorCodes.INTERNAL_ERROR, "The server is shutting down: " + outcome);
    }

    private void accept(Message message) {
        if (message.line().tooLong()) {
            message.finish(error(null, ErrorCodes.INVALID_REQUEST, "A message may hold 8 MiB at most."));
            return;
        }
        JsonNode json;
        try {
            json = Json.mapper().readTree(message.line().bytes());
        } catch (JacksonException e) {
            message.finish(
                    error(null, ErrorCodes.PARSE_ERROR, "Parse error: the line is not one JSON value in UTF-8."));
            return;
        }
        if (!json.isArray() || json.isEmpty()) {
            accept(message, json);
        } else if (json.size() > Batch.MOST_MESSAGES) {
            message.finish(error(null, ErrorCodes.INVALID_REQUEST, "A batch may hold 1,000 messages at most."));
        } else {
            Batch batch = new Batch(message, json.size());
            json.forEach(item -> accept(batch, item));
        }
    }

    private void accept(Message message, JsonNode json) {
        // We send no requests, so no response is awaited.
        boolean response = !json.has("method") && (json.has("result") || json.has("error"));
        if (json.isMissingNode() || response) {
            message.finish(null);
            return;
        }
        Object id = idOf(json.path("id"));
        boolean wellFormed = "2.0".equals(json.path("jsonrpc").stringValue(""))
                && json.path("method").isString()
                && (id != null || !json.has("id"));
        if (!wellFormed) {
            message.finish(error(id, ErrorCodes.INVALID_REQUEST, "Invalid request: expected one JSON-RPC 2.0 object."));
            return;
        }
        String method = json.path("method").stringValue();
        JsonNode params = json.path("params");
        if (id == null) {
            notified(method, params);
            message.finish(null);
        } else if (!QUEUED.contains(method)) {
            message.finish(answer(id, method, params));
        } else if (message.mayHaveRun() && writes(method, params)) {
            message.finish(error(
                    id,
                    ErrorCodes.INTERNAL_ERROR,
                    "Memwarden was restarted: this call may or may not have taken effect."));
        } else if (!calls.add(id, message, () -> answer(id, method, params))) {
            message.finish(abandoned(id, false));
        }
    }

    private boolean writes(String method, JsonNode params) {
        return method.equals("tools/call")
                && !onlyReads.test(params.path("name").stringValue(""));
    }

    private void notified(String method, JsonNode params) {
        Object cancelled = idOf(params.path("requestId"));
        if (method.equals("notifications/cancelled") && cancelled != null) {
            calls.cancel(cancelled);
        }
    }

    private String answer(Object id, String method, JsonNode params) {
        Optional<JSONRPCResponse.JSONRPCError> refusal = StatelessRevision.isUsedBy(method, params)
                ? StatelessRevision.refusal(method, params)
                : Optional.empty();
        if (refusal.isPresent()) {
            return Json.mapper().writeValueAsString(JSONRPCResponse.error(id, refusal.get()));
        }
        if (method.equals(StatelessRevision.DISCOVER) && StatelessRevision.isUsedBy(method, params)) {
            return reply(method, params, JSONRPCResponse.result(id, discovery), identity);
        }
        if (!fits(method, params)) {
            return error(id, ErrorCodes.INVALID_PARAMS, "Invalid params for " + method + ".");
        }
        try {
            Object values = params.isObject() ? Json.mapper().treeToValue(params, Map.class) : Map.of();
            JSONRPCResponse response = Objects.requireNonNull(server)
                    .handleRequest(McpTransportContext.EMPTY, new JSONRPCRequest(method, id, values))
                    .block();
            return reply(method, params, Objects.requireNonNull(response), identity);
        } catch (McpError e) {
            return reply(method, params, JSONRPCResponse.error(id, e.getJsonRpcError()), identity);
        } catch (JacksonException | IllegalArgumentException e) {
            return error(id, ErrorCodes.INVALID_PARAMS, "Invalid params for " + method + ".");
        } catch (RuntimeException | OutOfMemoryError e) {
            return error(
                    id,
                    ErrorCodes.INTERNAL_ERROR,
                    "Internal error: " + e.getClass().getSimpleName());
        }
    }

    private static String reply(String method, JsonNode params, JSONRPCResponse response, Object identity) {
        return StatelessRevision.isUsedBy(method, params)
                ? StatelessRevision.reply(method, response, identity)
                : Json.mapper().writeValueAsString(response);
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
}
