package dev.memwarden.readers.discover;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A program that keeps agent memory, and how its store is known.
 *
 * @param format the id of its main format, which tells whether Memwarden can erase there
 * @param folders the names of its folder, in any layout; null if it has none of its own
 * @param marks what its folder holds, any one of them. With no name to go by, a mark alone decides
 */
record Program(String title, String format, @Nullable Pattern folders, List<String> marks) {

    static final List<Program> IN_FOLDERS = List.of(
            named(
                    "Claude Code",
                    "claude-code",
                    "\\.claude(?:-(?!mem)[^/]+)?|\\.config/claude",
                    "projects",
                    "history.jsonl",
                    "CLAUDE.md",
                    "agent-memory",
                    "rules",
                    "skills"),
            named(
                    "Codex CLI",
                    "codex-rollout",
                    "\\.codex",
                    "sessions",
                    "archived_sessions",
                    "history.jsonl",
                    "memories",
                    "AGENTS.md",
                    "state_5.sqlite",
                    "memories_1.sqlite"),
            named("Gemini CLI", "gemini-chat", "\\.gemini", "tmp", "GEMINI.md"),
            named(
                    "OpenClaw",
                    "openclaw-session",
                    "\\.openclaw(?:-[^/]+)?|\\.clawdbot|\\.moltbot",
                    "workspace",
                    "agents",
                    "sessions",
                    "memory"),
            named(
                    "Hermes",
                    "hermes-sessions",
                    "\\.hermes|AppData/Local/hermes",
                    "state.db",
                    "memories",
                    "profiles",
                    "mnemosyne",
                    "sessions"),
            named("Mem0", "mem0-history", "\\.mem0", "history.db", "vector_store.db"),
            named("claude-mem", "claude-mem", "\\.claude-mem", "chroma", "claude-mem.db"),
            marked("claude-mem", "claude-mem", "claude-mem.db"),
            marked("OpenClaw", "openclaw-session", "openclaw.json"),
            marked("Open WebUI", "open-webui", "webui.db"),
            marked("Chroma", "chroma", "chroma.sqlite3"));

    /** The variables that move a program's folder, each with the folder's usual name. */
    static final Map<String, String> VARIABLES = Map.of(
            "CLAUDE_CONFIG_DIR", ".claude",
            "CODEX_HOME", ".codex",
            "CODEX_SQLITE_HOME", ".codex",
            "OPENCLAW_STATE_DIR", ".openclaw",
            "HERMES_HOME", ".hermes",
            "MEM0_DIR", ".mem0",
            "CLAUDE_MEM_DATA_DIR", ".claude-mem");

    static Program of(String title, String format) {
        return new Program(title, format, null, List.of());
    }

    /** The path is the folder's, with slashes. */
    static Optional<Program> ofFolder(Path folder, String path) {
        if (Files.isRegularFile(folder.resolve("meta.json")) && Files.isDirectory(folder.resolve("collection"))) {
            return Optional.of(
                    Files.isDirectory(folder.resolve("collection/mem0"))
                            ? of("Mem0 (Qdrant)", "mem0-qdrant")
                            : of("Qdrant", "qdrant"));
        }
        return IN_FOLDERS.stream()
                .filter(program ->
                        program.folders == null || program.folders.matcher(path).find())
                .filter(program -> program.marks.stream().anyMatch(mark -> Files.exists(folder.resolve(mark))))
                .findFirst();
    }

    /** For a database that lies among other things, so that its folder is not the store. */
    static Optional<Program> ofMark(Path file) {
        String name = String.valueOf(file.getFileName());
        return IN_FOLDERS.stream()
                .filter(program -> program.folders == null && program.marks.contains(name) && !name.endsWith(".json"))
                .findFirst();
    }

    private static Program named(String title, String format, String folders, String... marks) {
        return new Program(title, format, Pattern.compile("(?:^|/)(?:" + folders + ")$"), List.of(marks));
    }

    private static Program marked(String title, String format, String mark) {
        return new Program(title, format, null, List.of(mark));
    }
}
