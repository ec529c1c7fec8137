package dev.memwarden.app.hosts.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.memwarden.app.hosts.Machine;
import dev.memwarden.app.hosts.hook.HookEvent;
import dev.memwarden.app.hosts.mcp.StreamLines;
import dev.memwarden.app.hosts.mcp.ToolServer;
import dev.memwarden.app.hosts.tools.Tool;
import dev.memwarden.app.hosts.tools.ToolSet;
import dev.memwarden.app.platform.UserFolders;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.text.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded damage to all that hosts hand us. Each input is taken or refused in our own words, and nothing else. */
class HostInputMutationTest {
    private static final int ROUNDS = 400;
    private static final List<String> SPLINTERS = List.of(
            "{", "}", "[", "]", "\"", ",", ":", "\n", "\\", "//", "/*", "#", "&a ", "*a", "- ", "null", "1e999",
            "\\u0000", "\\ud83d", "🍵", "{}", "[]");

    private final Random random = new Random(6);

    @TempDir
    Path home;

    @Test
    void theServerAnswersEveryDamagedLineInJsonAndNeverFails() {
        String call = """
                {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"conversation_search","arguments":\
                {"roles":["user"],"limit":3,"start_date":"2026-03-01T09:30:00Z"}}}""";
        String lines = Stream.generate(() -> damaged(call)).limit(ROUNDS).collect(Collectors.joining("\n"));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        List<RuntimeException> failures = new CopyOnWriteArrayList<>();

        try (Vault vault = TestVaults.open(home.resolve("vault"))) {
            List<Tool> tools = ToolSet.tools(List.of(ToolSet.MEMGPT), vault, Scope.defaults());
            new ToolServer(tools, "1", failures::add).serve(new StreamLines(input(lines), out));
        }

        assertThat(failures).isEmpty();
        assertThat(out.toString(StandardCharsets.UTF_8).lines().map(Json.mapper()::readTree))
                .hasSizeGreaterThan(ROUNDS / 2)
                .noneMatch(reply -> reply.at("/error/message").asString("").startsWith("Internal error"));
    }

    @Test
    void aDamagedEventIsReadOrRefused() {
        String event = "{\"hook_event_name\":\"Stop\",\"session_id\":\"s\",\"cwd\":\"~/a\",\"transcript_path\":\"/b\"}";

        assertTakenOrRefused(
                event,
                text -> HookEvent.read(input(text), Machine.of(UserFolders.of(Map.of("HOME", home.toString())))));
    }

    @Test
    void aDamagedConfigurationIsEditedOrRefused() {
        String json = "{\"hooks\": {\"Stop\": [{\"hooks\": [{\"args\": [\"a\"]}]}], /* b */ \"PreCompact\": []}} // c";
        String yaml = "model: big\nmemory:\n  size: [1, 2] # b\n  provider: 'other'\n";

        assertTakenOrRefused(
                json,
                text -> roundTrip(HookEntries.ofClaudeCode(new Launch(List.of("m"), home, home, ""), true), text));
        assertTakenOrRefused(yaml, text -> roundTrip(new HermesProvider(), text));

        Launch launch = new Launch(List.of("m"), home, home, "");
        Edit codex = new CodexConfig(launch, HookEntries.ofCodex(launch, Shell.POSIX), home.resolve("hooks.json"));
        String toml = "a = [\n[1],\n] # b\n[mcp_servers.d]\ntext = '''\n[c]\n'''\n\n# e\n[[hooks.Stop]]\nf = 1";
        assertTakenOrRefused(toml, text -> roundTrip(codex, text));
    }

    private static void roundTrip(Edit edit, String text) {
        assertThat(edit.revert(edit.apply(text), text)).doesNotContain("memwarden", "--key-file");
    }

    private void assertTakenOrRefused(String sound, Consumer<String> reader) {
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String text = damaged(sound);
            Throwable outcome = catchThrowable(() -> reader.accept(text));
            if (outcome != null) {
                assertThat(outcome).as(text).isInstanceOf(VaultException.class);
                refused++;
            }
        }
        assertThat(refused).isStrictlyBetween(0, ROUNDS);
    }

    private String damaged(String sound) {
        int at = random.nextInt(sound.length());
        String splinter = random.nextBoolean() ? SPLINTERS.get(random.nextInt(SPLINTERS.size())) : "";
        return sound.substring(0, at) + splinter + sound.substring(Math.min(sound.length(), at + random.nextInt(8)));
    }

    private static InputStream input(String text) {
        return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    }
}
