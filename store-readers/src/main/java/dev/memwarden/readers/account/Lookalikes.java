package dev.memwarden.readers.account;

import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.input.JsonValues;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Knows a program's store by one table or field, when its own reader no longer does. */
final class Lookalikes {

    private static final Map<String, String> BY_TABLE = new TreeMap<>(Map.ofEntries(
            Map.entry("embeddings_queue", "Chroma"),
            Map.entry("embedding_metadata", "Chroma"),
            Map.entry("chatidtag", "Open WebUI"),
            Map.entry("shared_chat", "Open WebUI"),
            Map.entry("agent_messages", "the OpenAI Agents SDK"),
            Map.entry("sdk_sessions", "claude-mem"),
            Map.entry("transcript_events", "OpenClaw"),
            Map.entry("memory_index_chunks", "OpenClaw"),
            Map.entry("stage1_outputs", "Codex CLI"),
            Map.entry("checkpoints", "LangGraph"),
            Map.entry("working_memory", "Mnemosyne"),
            Map.entry("episodic_memory", "Mnemosyne")));

    private static final Map<String, String> BY_FILE = Map.of(
            "chroma.sqlite3", "Chroma",
            "webui.db", "Open WebUI",
            "claude-mem.db", "claude-mem",
            "openclaw-agent.sqlite", "OpenClaw",
            "mnemosyne.db", "Mnemosyne",
            "vector_store.db", "Mem0");

    private Lookalikes() {}

    static Optional<String> programOf(Content content) {
        if (content.anyJson(line -> JsonValues.text(line, "type").equals("session_meta") && line.has("payload"))) {
            return Optional.of("Codex CLI");
        }
        if (content.anyJson(line -> line.has("projectHash") && line.has("sessionId"))) {
            return Optional.of("Gemini CLI");
        }
        if (content.hasTable("points", "id", "point")) {
            return Optional.of("Qdrant");
        }
        return BY_TABLE.entrySet().stream()
                .filter(table -> content.hasTable(table.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .or(() -> content.database()
                        .map(any -> BY_FILE.get(content.input().name())));
    }
}
