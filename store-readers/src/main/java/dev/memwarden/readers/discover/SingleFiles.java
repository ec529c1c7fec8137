package dev.memwarden.readers.discover;

import dev.memwarden.readers.input.SqliteFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Knows a store that is one file, by its name and its first bytes. No database is opened, so no side file is made. */
final class SingleFiles {

    private record Schema(Program program, List<String> words) {}

    private static final int HEAD = 1 << 18;
    private static final Set<String> NOTES =
            Set.of("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md", "MEMORY.md");

    private static final List<Schema> SCHEMAS = List.of(
            schema("OpenAI Agents SDK", "agents-sdk", "message_data", "session_id"),
            schema("LangGraph", "langgraph", "checkpoints", "thread_id", "checkpoint"),
            schema("LangGraph", "langgraph", "store", "prefix", "key", "value", "store_prefix_idx"),
            schema("Mnemosyne", "mnemosyne", "working_memory", "episodic_memory"),
            schema("Mem0", "mem0-history", "history", "old_memory", "new_memory"),
            schema("Mem0", "mem0-history", "memory_history", "previous_value"),
            schema("Mem0", "mem0-store", "vectors", "payload", "memory_migrations"),
            schema("Hermes", "hermes-sessions", "sessions", "messages", "system_prompt", "tool_call_count"));

    private SingleFiles() {}

    static Optional<Program> programOf(Path file) {
        String name = String.valueOf(file.getFileName());
        String lower = name.toLowerCase(Locale.ROOT);
        try {
            if (NOTES.contains(name)) {
                return Optional.of(Program.of("Agent notes", "markdown"));
            } else if (lower.endsWith(".db") || lower.endsWith(".sqlite") || lower.endsWith(".sqlite3")) {
                return database(file);
            } else if (lower.contains("memory") && (lower.endsWith(".json") || lower.endsWith(".jsonl"))) {
                return ifHolds(head(file), "\"entityType\"", "MCP memory server", "server-memory");
            } else if (lower.endsWith(".af")) {
                return ifHolds(head(file), "llm_config", "Letta", "letta");
            } else if (name.equals("conversations.json")) {
                return export(head(file));
            } else if (lower.endsWith(".zip")) {
                return archive(file);
            }
        } catch (IOException | IllegalArgumentException notOneOfOurs) {
            return Optional.empty();
        }
        return Optional.empty();
    }

    /** A new database's schema may be in its log alone. */
    private static Optional<Program> database(Path file) throws IOException {
        Path log = file.resolveSibling(file.getFileName() + "-wal");
        String start = head(file);
        if (!start.startsWith(SqliteFiles.MAGIC)) {
            return Optional.empty();
        }
        String both = Files.isRegularFile(log) ? start + head(log) : start;
        return SCHEMAS.stream()
                .filter(schema -> schema.words.stream().allMatch(both::contains))
                .map(Schema::program)
                .findFirst();
    }

    private static Optional<Program> archive(Path file) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            ZipEntry conversations = zip.getEntry("conversations.json");
            if (conversations == null) {
                return Optional.empty();
            }
            try (InputStream in = zip.getInputStream(conversations)) {
                return export(head(in));
            }
        }
    }

    private static Optional<Program> export(String head) {
        return ifHolds(head, "\"chat_messages\"", "Claude.ai export", "claude-ai")
                .or(() -> ifHolds(head, "\"mapping\"", "ChatGPT export", "chatgpt"));
    }

    private static Optional<Program> ifHolds(String head, String word, String title, String format) {
        return head.contains(word) ? Optional.of(Program.of(title, format)) : Optional.empty();
    }

    private static String head(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return head(in);
        }
    }

    private static String head(InputStream in) throws IOException {
        return new String(in.readNBytes(HEAD), StandardCharsets.ISO_8859_1);
    }

    private static Schema schema(String title, String format, String... words) {
        return new Schema(Program.of(title, format), List.of(words));
    }
}
