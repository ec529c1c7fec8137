package dev.memwarden.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.Cli;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.text.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** One run of the real command line, in this JVM. */
public record CliRun(int status, String out, String err) {
    /** Runs on a vault that {@link TestVaults} made, with a home folder beside it. */
    public static CliRun on(Path vault, String... args) {
        return with(environment(vault), "", args);
    }

    public static Map<String, String> environment(Path vault) {
        return Map.of(
                "MEMWARDEN_VAULT",
                vault.toString(),
                "MEMWARDEN_PASSPHRASE",
                TestVaults.PASSPHRASE,
                "MEMWARDEN_DEBUG",
                "1",
                "HOME",
                vault.resolveSibling("home").toString());
    }

    public static CliRun with(Map<String, String> environment, String input, String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                new PrintStream(out, true, StandardCharsets.UTF_8),
                new PrintStream(err, true, StandardCharsets.UTF_8),
                environment,
                null);
        int status = Cli.run(terminal, args);
        return new CliRun(status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    /** This run, after checking how it exited. */
    public CliRun exited(int expected) {
        assertThat(status).as("exit status, with:%n%s%s", out, err).isEqualTo(expected);
        return this;
    }

    public JsonNode json() {
        return Json.mapper().readTree(out);
    }

    public List<JsonNode> jsonLines() {
        return out.lines().map(line -> Json.mapper().readTree(line)).toList();
    }
}
