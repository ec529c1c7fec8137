package dev.memwarden.benchmarks.speed;

import dev.memwarden.engine.text.Json;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/** Just enough of an MCP host to time a server's tools over standard input and output. */
final class McpClient implements AutoCloseable {
    private final Process server;
    private final BufferedReader replies;
    private final BufferedWriter requests;
    private int id;

    McpClient(ProcessBuilder command) throws IOException {
        server = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        replies = server.inputReader(StandardCharsets.UTF_8);
        requests = server.outputWriter(StandardCharsets.UTF_8);
        request(
                "initialize",
                Map.of(
                        "protocolVersion",
                        "2025-11-25",
                        "capabilities",
                        Map.of(),
                        "clientInfo",
                        Map.of("name", "benchmark", "version", "1")));
        send(Map.of("jsonrpc", "2.0", "method", "notifications/initialized"));
    }

    void call(String tool, Map<String, ?> arguments) {
        try {
            request("tools/call", Map.of("name", tool, "arguments", arguments));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Of the server and what it has started, such as a resident. */
    double peakMegabytes() throws IOException {
        double sum = Footprint.peakMegabytes(server.pid());
        for (ProcessHandle child : server.children().toList()) {
            sum += Footprint.peakMegabytes(child.pid());
        }
        return sum;
    }

    @Override
    public void close() throws IOException {
        List<ProcessHandle> started = server.children().toList();
        requests.close();
        server.onExit().completeOnTimeout(server, 20, TimeUnit.SECONDS).join().destroy();
        started.forEach(ProcessHandle::destroy);
    }

    private void request(String method, Map<String, ?> parameters) throws IOException {
        send(Map.of("jsonrpc", "2.0", "id", ++id, "method", method, "params", parameters));
        for (String line = replies.readLine(); line != null; line = replies.readLine()) {
            JsonNode reply = Json.mapper().readTree(line);
            if (reply.has("error") || reply.at("/result/isError").asBoolean(false)) {
                throw new IOException("The server refused " + method + ": " + line);
            }
            if (reply.has("result")) {
                return;
            }
        }
        throw new IOException("The server ended before it answered " + method);
    }

    private void send(Map<String, ?> message) throws IOException {
        requests.write(Json.mapper().writeValueAsString(message) + "\n");
        requests.flush();
    }
}
