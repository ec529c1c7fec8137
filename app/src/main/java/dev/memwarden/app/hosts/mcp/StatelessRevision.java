package dev.memwarden.app.hosts.mcp;

import dev.memwarden.engine.text.Json;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse.JSONRPCError;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * MCP 2026-07-28, which the SDK lacks. It has no handshake: each request names its version and each result its server.
 * Tools and resources are as before, so this checks a request and adds to the SDK's reply.
 */
final class StatelessRevision {
    static final String DISCOVER = "server/discover";

    private static final String VERSION = "2026-07-28";
    private static final String VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
    private static final String CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities";
    private static final String SERVER_KEY = "io.modelcontextprotocol/serverInfo";
    private static final int UNSUPPORTED_VERSION = -32022;

    private StatelessRevision() {}

    /** A request with neither field is of an earlier revision, in which there is no {@link #DISCOVER}. */
    static boolean isUsedBy(String method, JsonNode params) {
        JsonNode meta = params.path("_meta");
        return !method.equals("initialize") && (meta.has(VERSION_KEY) || meta.has(CAPABILITIES_KEY));
    }

    /** Why the request cannot be served, if it cannot. */
    static Optional<JSONRPCError> refusal(String method, JsonNode params) {
        JsonNode meta = params.path("_meta");
        String version = meta.path(VERSION_KEY).stringValue("");
        if (!version.isEmpty() && !version.equals(VERSION)) {
            return Optional.of(new JSONRPCError(
                    UNSUPPORTED_VERSION,
                    "Unsupported protocol version. Earlier ones begin with initialize.",
                    Map.of("supported", List.of(VERSION), "requested", version)));
        }
        if (version.isEmpty() || !meta.path(CAPABILITIES_KEY).isObject()) {
            return Optional.of(new JSONRPCError(
                    ErrorCodes.INVALID_PARAMS,
                    "Invalid params: _meta needs " + VERSION_KEY + " and " + CAPABILITIES_KEY + ".",
                    null));
        }
        return method.equals("ping")
                ? Optional.of(new JSONRPCError(ErrorCodes.METHOD_NOT_FOUND, "Method not found: ping", null))
                : Optional.empty();
    }

    static ObjectNode discovery(Object capabilities, String instructions) {
        ObjectNode result = Json.object().putPOJO("capabilities", capabilities).put("instructions", instructions);
        result.putArray("supportedVersions").add(VERSION);
        return result;
    }

    /** The reply in this revision's form. */
    static String reply(String method, JSONRPCResponse response, Object server) {
        ObjectNode reply = Json.mapper().valueToTree(response);
        if (reply.path("result") instanceof ObjectNode result) {
            result.put("resultType", "complete").withObjectProperty("_meta").putPOJO(SERVER_KEY, server);
            if (!method.equals("tools/call")) {
                // A cached read would outlive an erasure, and a list costs nothing to ask for again.
                result.put("ttlMs", 0).put("cacheScope", "private");
            }
        } else if (reply.at("/error/code").asInt(0) == ErrorCodes.RESOURCE_NOT_FOUND) {
            reply.withObjectProperty("error").put("code", ErrorCodes.INVALID_PARAMS);
        }
        return Json.mapper().writeValueAsString(reply);
    }
}
