package dev.memwarden.readers.discover;

import dev.memwarden.readers.input.SqliteFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Knows a store that is one file, by its name and its first bytes. No database is opened, so no side file is made. */
final class SingleFiles {

    private record Schema(Program program, List<String> words) {}

    private static final int HEAD = 1 << 18;
    private static final int MEMBERS = 3;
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
            schema("Chroma", "chroma", "embeddings_queue", "embedding_metadata"),
            schema("Open WebUI", "open-webui", "chatidtag", "share_id"),
            schema("claude-mem", "claude-mem", "sdk_sessions", "observations"),
            schema("Codex CLI", "codex-state", "stage1_outputs", "raw_memory"),
            schema("Codex CLI", "codex-state", "threads", "rollout_path"),
            schema("OpenClaw", "openclaw-database", "transcript_events", "event_json"),
            schema("Hermes", "hermes-sessions", "sessions", "messages", "system_prompt", "tool_call_count"));

    private static final Program CLAUDE_EXPORT = Program.of("Claude.ai export", "claude-ai");
    private static final Pattern EXPORTED = Pattern.compile(
            "(?:.*/)?(?:(?:conversations|memories|projects)\\.json|(?:memories|projects)/[^/]+\\.json)");
    private static final Pattern PART_OF_EXPORT = Pattern.compile(
            "(?:conversations|memories|projects|users|login_history|light_metadata|design_chats|frames|feedback)"
                    + "(?:-\\d+)?(?:\\.json|\\.zip)?|.*manifest.*\\.json|\\.DS_Store|desktop\\.ini");

    private SingleFiles() {}

    /** Claude.ai's export comes in parts, and only one of them says whose it is. */
    static Optional<Program> exportOf(List<Path> folder) {
        return folder.size() > 1
                        && folder.stream()
                                .allMatch(file -> PART_OF_EXPORT
                                        .matcher(String.valueOf(file.getFileName()))
                                        .matches())
                        && folder.stream()
                                .anyMatch(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                                        && programOf(file).equals(Optional.of(CLAUDE_EXPORT)))
                ? Optional.of(CLAUDE_EXPORT)
                : Optional.empty();
    }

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
            } else if (EXPORTED.matcher(name).matches()) {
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
            List<? extends ZipEntry> telling = zip.stream()
                    .filter(entry -> EXPORTED.matcher(entry.getName()).matches())
                    .limit(MEMBERS)
                    .toList();
            for (ZipEntry entry : telling) {
                try (InputStream in = zip.getInputStream(entry)) {
                    Optional<Program> program = export(head(in));
                    if (program.isPresent()) {
                        return program;
                    }
                }
            }
            return Optional.empty();
        }
    }

    private static Optional<Program> export(String head) {
        boolean claude = Stream.of("chat_messages", "conversations_memory", "memory_files")
                        .anyMatch(field -> has(head, field))
                || (has(head, "uuid") && has(head, "prompt_template"));
        return claude
                ? Optional.of(CLAUDE_EXPORT)
                : Optional.of(Program.of("ChatGPT export", "chatgpt"))
                        .filter(any -> has(head, "mapping") && has(head, "author"));
    }

    private static boolean has(String head, String field) {
        return head.contains('"' + field + '"');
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
