package dev.memwarden.app.hosts.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.hosts.tools.Reply;
import dev.memwarden.app.hosts.tools.Tool;
import dev.memwarden.engine.text.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ToolServerTest {
    private static final String PING = "{\"jsonrpc\":\"2.0\",\"id\":\"last\",\"method\":\"ping\"}\n";

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final Semaphore started = new Semaphore(0);
    private final Semaphore gate = new Semaphore(0);
    private final AtomicInteger runs = new AtomicInteger();
    private final List<RuntimeException> failures = new CopyOnWriteArrayList<>();
    private final ToolServer server = new ToolServer(
            List.of(
                    tool("count", () -> {}),
                    tool("block", () -> {
                        started.release();
                        gate.acquireUninterruptibly();
                    }),
                    tool("fail", () -> {
                        throw new IllegalStateException("secret text");
                    })),
            "1",
            failures::add);

    @Test
    void echoesAKnownVersionAndOtherwiseOffersTheLastWithAHandshake() {
        serve(hello(1, "2024-11-05") + hello(2, "2026-07-28"));

        assertThat(replies())
                .map(reply -> reply.at("/result/protocolVersion").asString())
                .containsExactly("2024-11-05", "2025-11-25");
    }

    @Test
    void servesTheStatelessRevisionWithNoHandshake() {
        String meta = meta("2026-07-28");
        serve(request(1, "server/discover", "{" + meta + "}")
                + request(2, "tools/list", "{" + meta + "}")
                + request(3, "tools/call", "{\"name\":\"count\"," + meta + "}")
                + call(4, "count"));

        List<JsonNode> results =
                replies().stream().map(reply -> reply.path("result")).toList();
        assertThat(results.get(0).path("supportedVersions")).hasToString("[\"2026-07-28\"]");
        assertThat(results.get(0).path("capabilities").propertyNames()).containsExactly("tools");
        assertThat(results.get(1).path("tools")).hasSize(3);
        assertThat(results.get(2).at("/structuredContent/run").asInt()).isEqualTo(1);
        assertThat(results.subList(0, 2))
                .allMatch(result -> result.has("ttlMs")
                        && result.path("cacheScope").asString().equals("private"));
        assertThat(results.subList(0, 3)).allSatisfy(result -> {
            assertThat(result.path("resultType").asString()).isEqualTo("complete");
            assertThat(result.at("/_meta/io.modelcontextprotocol~1serverInfo/name")
                            .asString())
                    .isEqualTo("memwarden");
        });
        assertThat(results.get(3).has("resultType")).isFalse();
    }

    @Test
    void refusesAStatelessRequestOfAnotherVersionOrWithoutItsFields() {
        serve(request(0, "server/discover", "{}")
                + request(1, "server/discover", "{" + meta("2026-07-28").replace("clientCapabilities", "other") + "}")
                + request(2, "ping", "{" + meta("2026-07-28") + "}")
                + request(3, "tools/call", "{\"name\":\"count\"," + meta("2099-01-01") + "}"));

        assertThat(replies())
                .map(reply -> reply.at("/error/code").asInt())
                .containsExactly(-32601, -32602, -32601, -32022);
        assertThat(replies().get(3).at("/error/data/supported/0").asString()).isEqualTo("2026-07-28");
        assertThat(runs).hasValue(0);
    }

    @Test
    void aBatchIsAnsweredInOneLineAndOneOfNotificationsNotAtAll() {
        serve(("[" + call(1, "count") + ",7," + cancel(9) + "," + call(2, "count") + "]").replace("\n", "") + "\n["
                + cancel(9).strip() + "]\n");

        assertThat(replies()).hasSize(1);
        assertThat(replies().get(0))
                .map(reply -> reply.get("id") + " " + reply.at("/error/code").asInt(0))
                .containsExactlyInAnyOrder("1 0", "null -32600", "2 0");
    }

    @Test
    void answersEachMalformedLineAndReadsOn() {
        serve("{oops\n\r\n[]\n{\"id\":7}\n" + "[".repeat(100_000) + "\n"
                + "x".repeat(Message.MAX_BYTES + 1) + "\n"
                + request(8, "tools/call", "{\"name\":\"count\",\"arguments\":3}")
                + "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/unheard-of\"}\n" + PING);

        assertThat(replies())
                .map(reply -> reply.get("id") + " " + reply.at("/error/code").asInt(0))
                .containsExactlyInAnyOrder(
                        "null -32700",
                        "null -32600",
                        "7 -32600",
                        "null -32700",
                        "null -32600",
                        "8 -32602",
                        "\"last\" 0");
    }

    @Test
    void everyCallInFlightIsAnsweredInOrderAfterTheInputEnds() {
        serve(IntStream.rangeClosed(1, 200).mapToObj(id -> call(id, "count")).collect(Collectors.joining()));

        assertThat(replies())
                .hasSize(200)
                .allMatch(reply -> reply.at("/result/structuredContent/run").equals(reply.get("id")));
    }

    @Test
    void aCancelledCallGetsNoReplyAndIfWaitingNeverRuns() {
        server.serve(new StreamLines(
                new SequenceInputStream(Collections.enumeration(List.of(
                        input(call(1, "block")),
                        then(started::acquireUninterruptibly),
                        input(call(2, "count") + call(3, "count") + cancel(1) + cancel(2) + PING),
                        then(gate::release)))),
                out));

        assertThat(replies()).map(reply -> reply.get("id").asString()).containsExactly("last", "3");
        assertThat(runs).hasValue(2);
    }

    @Test
    void stoppingTellsTheHostWhatBecameOfEachCall() {
        server.serve(new StreamLines(
                new SequenceInputStream(input(call(1, "block") + call(2, "count")), then(() -> {
                    started.acquireUninterruptibly();
                    server.stop();
                })),
                out));
        gate.release();

        assertThat(replies())
                .map(reply -> reply.at("/error/message").asString())
                .containsExactly(
                        "The server is shutting down: this call may or may not have taken effect.",
                        "The server is shutting down: this call was not run.");
    }

    @Test
    void aFaultIsAToolErrorThatLeaksNothingAndAnUnknownToolAProtocolError() {
        serve(call(1, "fail") + call(2, "absent"));

        assertThat(replies().get(0).at("/result/isError").asBoolean()).isTrue();
        assertThat(out.toString(StandardCharsets.UTF_8)).doesNotContain("secret text");
        assertThat(failures).hasSize(1);
        assertThat(replies().get(1).at("/error/code").asInt()).isEqualTo(-32602);
    }

    private Tool tool(String name, Runnable work) {
        Map<String, Object> schema = Map.of("type", "object");
        return new Tool(name, name, Tool.Effect.READS, schema, schema, arguments -> {
            work.run();
            return new Reply(Json.object().put("run", runs.incrementAndGet()), "ran", List.of());
        });
    }

    private void serve(String lines) {
        server.serve(new StreamLines(input(lines), out));
    }

    private List<JsonNode> replies() {
        return out.toString(StandardCharsets.UTF_8)
                .lines()
                .map(Json.mapper()::readTree)
                .toList();
    }

    private static InputStream input(String lines) {
        return new ByteArrayInputStream(lines.getBytes(StandardCharsets.UTF_8));
    }

    /** An empty stream that takes a step when the server gets to it. */
    private static InputStream then(Runnable step) {
        return new ByteArrayInputStream(new byte[0]) {
            @Override
            public void close() {
                step.run();
            }
        };
    }

    private static String hello(int id, String version) {
        return request(
                id,
                "initialize",
                "{\"protocolVersion\":\"" + version
                        + "\",\"capabilities\":{},\"clientInfo\":{\"name\":\"h\",\"version\":\"1\"}}");
    }

    private static String meta(String version) {
        return "\"_meta\":{\"io.modelcontextprotocol/protocolVersion\":\"" + version
                + "\",\"io.modelcontextprotocol/clientCapabilities\":{}}";
    }

    private static String call(int id, String tool) {
        return request(id, "tools/call", "{\"name\":\"" + tool + "\"}");
    }

    private static String cancel(int id) {
        return "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":" + id + "}}\n";
    }

    private static String request(int id, String method, String params) {
        return "{\"jsonrpc\":\"2.0\",\"id\":" + id + ",\"method\":\"" + method + "\",\"params\":" + params + "}\n";
    }
}
