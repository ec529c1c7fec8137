package dev.memwarden.app.hosts.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.cli.CliRun;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class DialectTest {
    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource({
        "CODEX, 'Fix the export', Fix the export",
        "CODEX, 'Sum this up\n\n<stdin>\nI prefer tabs.\n</stdin>', Sum this up",
        "CODEX, '# Context from my IDE setup:\n\nI prefer tabs.\n\n## My request for Codex:\nWhy?\n', Why?",
        "CODEX, '<hook_prompt hook_run_id=\"stop:0\">I prefer tabs.</hook_prompt>', ''",
        "CODEX, '<subagent_notification>I prefer tabs.</subagent_notification>', ''",
        "GEMINI, 'Is <b> bold?', Is <b> bold?",
        "GEMINI, '<hook_context>I prefer tabs.</hook_context>\n\nWhy?', Why?",
        "GEMINI, '<hook_context>I prefer tabs.</hook_context>', ''",
        "GEMINI, 'See @a\n--- Content from referenced files ---\nx\n--- End of content ---\nI prefer tabs.', See @a",
        "GEMINI, 'System: Please continue.', ''"
    })
    void onlyWhatAPersonTypedIsTheirs(Dialect dialect, String prompt, String typed) {
        assertThat(dialect.typed(Json.object(), prompt)).isEqualTo(typed);
    }

    @Test
    void whatIsSaidInCodexReachesGeminiAndAnotherHooksWordsAreTakenBack() {
        try (Vault vault = TestVaults.open(home.resolve("vault"))) {
            vault.keys().addHost("host", Scope.defaults(), home.resolve("key"));
            String decision = "We decided to wrap each invoice in <article>.";
            send(codex("UserPromptSubmit").put("prompt", decision));
            send(codex("UserPromptSubmit").put("prompt", "Find the leak").put("agent_id", "7"));
            send(codex("Stop").put("last_assistant_message", "Agreed."));

            assertThat(send(gemini("BeforeAgent").put("prompt", "Tidy up")).out())
                    .contains("decided", "wrap each invoice in &amp;lt;article");
            send(gemini("AfterAgent").put("prompt", "Tidy up").put("prompt_response", "[no response text]"));
            send(gemini("BeforeAgent").put("prompt", "Run the linter first"));
            send(gemini("AfterAgent")
                    .put("prompt", "Tidy up")
                    .put("prompt_response", "Tidied.")
                    .put("stop_hook_active", true));

            List<String> turns = new ArrayList<>();
            vault.memories().forEach(MemoryFilter.ALL, memory -> {
                if (memory.kind().equals(Kinds.TURN) && memory.status() == Status.ACTIVE) {
                    turns.add(memory.origin() + " " + memory.text());
                }
            });
            assertThat(turns).containsExactly("USER " + decision, "AGENT Agreed.", "USER Tidy up", "AGENT Tidied.");
        }
    }

    private ObjectNode codex(String name) {
        return event(name, "sessions/rollout-1.jsonl").put("turn_id", "1");
    }

    private ObjectNode gemini(String name) {
        return event(name, "chats/session-2.jsonl").put("timestamp", "2026-03-01T09:30:00Z");
    }

    private ObjectNode event(String name, String transcript) {
        return Json.object()
                .put("hook_event_name", name)
                .put("session_id", transcript)
                .put("transcript_path", home.resolve(transcript).toString())
                .put("cwd", home.resolve("billing").toString());
    }

    private CliRun send(ObjectNode event) {
        Map<String, String> environment = Map.of(
                "HOME",
                home.toString(),
                "USERPROFILE",
                home.toString(),
                "MEMWARDEN_VAULT",
                home.resolve("vault").toString());
        return CliRun.with(
                        environment,
                        event.toString(),
                        "hook",
                        "--key-file",
                        home.resolve("key").toString())
                .exited(0);
    }
}
