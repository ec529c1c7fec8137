package dev.memwarden.app.hosts.hook;

import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.claude.ClaudeCodePrompt;
import dev.memwarden.readers.codex.CodexRollout;
import dev.memwarden.readers.gemini.GeminiChat;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Whose events these are. They share their fields, and differ in what the host mixes into a prompt. */
public enum Dialect {
    /** Our plugin for opencode speaks it too, and names no transcript. */
    CLAUDE_CODE,
    CODEX,
    GEMINI;

    private static final Pattern ROLLOUT = Pattern.compile("[/\\\\]rollout-[^/\\\\]*+$");
    private static final Pattern CHAT = Pattern.compile("[/\\\\]chats[/\\\\]session-[^/\\\\]*+$");

    static Dialect of(JsonNode event) {
        String transcript = event.path("transcript_path").stringValue("");
        if (event.path("hook_event_name").stringValue("").matches("(?:Before|After)\\w++|PreCompress")
                || CHAT.matcher(transcript).find()
                || (transcript.isEmpty() && event.has("timestamp"))) {
            return GEMINI;
        }
        return ROLLOUT.matcher(transcript).find() || (transcript.isEmpty() && event.has("turn_id"))
                ? CODEX
                : CLAUDE_CODE;
    }

    /** The part of a prompt that a person typed. Another program's message looks much the same in every host. */
    String typed(JsonNode event, String prompt) {
        return switch (this) {
            case CLAUDE_CODE -> ClaudeCodePrompt.of(event, prompt).typed();
            case CODEX ->
                ClaudeCodePrompt.of(Json.object(), CodexRollout.typed(prompt)).typed();
            case GEMINI ->
                ClaudeCodePrompt.of(Json.object(), GeminiChat.typed(prompt)).typed();
        };
    }

    /**
     * Gemini CLI escapes the angle brackets of a context, but not its ampersands. A tag in a memory's text, which we
     * have escaped, would then read just like one of our own.
     */
    String carried(String context) {
        return this == GEMINI ? context.replace("&", "&amp;") : context;
    }
}
