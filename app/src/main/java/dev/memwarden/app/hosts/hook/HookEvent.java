package dev.memwarden.app.hosts.hook;

import dev.memwarden.app.hosts.Machine;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * One event from a host.
 *
 * @param transcript null unless it is one that is recorded line by line
 * @param prompt what the model is about to be asked; empty on other events
 * @param typed the part of the prompt that a person typed
 * @param foreign whether it comes from another host that loads Claude Code's hooks
 * @param continuedAfter what the person last typed, if another hook has since made the agent go on; otherwise empty
 * @param lastAnswer what the agent has just said; empty on other events
 */
public record HookEvent(
        Dialect dialect,
        String name,
        String session,
        @Nullable Path transcript,
        @Nullable Path folder,
        String prompt,
        String typed,
        String lastAnswer,
        String continuedAfter,
        boolean foreign) {
    private static final int MAX_BYTES = 32 * 1024 * 1024;
    private static final Set<String> PROMPTS = Set.of("UserPromptSubmit", "BeforeAgent");

    public static HookEvent read(InputStream in, Machine machine) {
        try {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw VaultException.badInput("The hook event is larger than 32 MiB.");
            }
            JsonNode json = Json.mapper().readTree(bytes);
            String name = text(json, "hook_event_name");
            if (isForeign(json, name)) {
                return new HookEvent(Dialect.CLAUDE_CODE, name, "", null, null, "", "", "", "", true);
            }
            if (name.isEmpty()) {
                throw VaultException.badInput("Standard input holds no JSON object with a hook_event_name.");
            }
            Dialect dialect = Dialect.of(json);
            String prompt = text(json, "prompt");
            String typed = text(json, "agent_id").isEmpty() ? dialect.typed(json, prompt) : "";
            // The files that Gemini CLI adds would drown the question.
            String question = dialect == Dialect.CLAUDE_CODE || typed.isBlank() ? prompt : typed;
            boolean continued =
                    name.equals("AfterAgent") && json.path("stop_hook_active").booleanValue(false);
            return new HookEvent(
                    dialect,
                    name,
                    text(json, "session_id"),
                    dialect == Dialect.CLAUDE_CODE ? path(text(json, "transcript_path"), machine) : null,
                    path(text(json, "cwd"), machine),
                    PROMPTS.contains(name) ? question : "",
                    PROMPTS.contains(name) ? typed : "",
                    answer(json, name),
                    continued ? typed : "",
                    false);
        } catch (IOException | JacksonException e) {
            throw VaultException.badInput("The hook event on standard input is not valid JSON.");
        } catch (InvalidPathException e) {
            throw VaultException.badInput("The hook event's cwd or transcript_path is not a path.");
        }
    }

    /** Whether the user is waiting for it, and its output goes to the model. */
    boolean takesContext() {
        return PROMPTS.contains(name) || name.equals("SessionStart");
    }

    private static String answer(JsonNode json, String name) {
        return switch (name) {
            case "Stop" -> text(json, "last_assistant_message");
            case "AfterAgent" -> text(json, "prompt_response").replace("[no response text]", "");
            default -> "";
        };
    }

    /** Cursor names its version, and its events in camel case. VS Code and Copilot stamp theirs with the time. */
    private static boolean isForeign(JsonNode json, String name) {
        return Stream.of("cursor_version", "conversation_id", "hookEventName", "sessionId")
                        .anyMatch(json::has)
                || (name.isEmpty() ? json.has("timestamp") : Character.isLowerCase(name.charAt(0)))
                || (json.has("timestamp")
                        && text(json, "transcript_path").matches("(?is).*(?:copilot|workspaceStorage).*"));
    }

    private static String text(JsonNode json, String field) {
        JsonNode value = json.path(field);
        return value.isString() ? value.stringValue() : "";
    }

    private static @Nullable Path path(String text, Machine machine) {
        if (text.isBlank()) {
            return null;
        }
        return (text.startsWith("~/")
                        ? machine.home().resolve(text.substring(2))
                        : machine.workingFolder().resolve(text))
                .normalize();
    }
}
