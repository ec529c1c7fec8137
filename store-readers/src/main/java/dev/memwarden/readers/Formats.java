package dev.memwarden.readers;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.readers.chroma.Chroma;
import dev.memwarden.readers.claude.ClaudeCodeHistory;
import dev.memwarden.readers.claude.ClaudeCodeTranscript;
import dev.memwarden.readers.claude.ClaudeExport;
import dev.memwarden.readers.claude.ClaudeMem;
import dev.memwarden.readers.codex.CodexDatabase;
import dev.memwarden.readers.codex.CodexHistory;
import dev.memwarden.readers.codex.CodexRollout;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.gemini.GeminiChat;
import dev.memwarden.readers.gemini.GeminiPrompts;
import dev.memwarden.readers.graphiti.Graphiti;
import dev.memwarden.readers.hermes.HermesNotes;
import dev.memwarden.readers.hermes.HermesSessions;
import dev.memwarden.readers.langgraph.LangGraph;
import dev.memwarden.readers.letta.LettaAgentFile;
import dev.memwarden.readers.locomo.Locomo;
import dev.memwarden.readers.markdown.MarkdownMemory;
import dev.memwarden.readers.mcp.ServerMemory;
import dev.memwarden.readers.mem0.Mem0Chroma;
import dev.memwarden.readers.mem0.Mem0History;
import dev.memwarden.readers.mem0.Mem0Json;
import dev.memwarden.readers.mem0.Mem0Qdrant;
import dev.memwarden.readers.mem0.Mem0Store;
import dev.memwarden.readers.mem0.OpenMemoryExport;
import dev.memwarden.readers.mnemosyne.Mnemosyne;
import dev.memwarden.readers.openai.AgentSessions;
import dev.memwarden.readers.openai.ChatGptExport;
import dev.memwarden.readers.openai.OpenAiMessages;
import dev.memwarden.readers.openclaw.OpenClawDatabase;
import dev.memwarden.readers.openclaw.OpenClawSession;
import dev.memwarden.readers.openwebui.OpenWebUi;
import dev.memwarden.readers.postgres.PostgresTables;
import dev.memwarden.readers.qdrant.Qdrant;
import dev.memwarden.readers.table.MappedTable;
import dev.memwarden.readers.table.PlainFormat;
import dev.memwarden.readers.transcript.SideFile;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The known formats. A new one needs only a line in this list. */
public final class Formats {
    public static final String UNMARKED =
            "If it is UTF-16 with no byte-order mark, name its encoding (--encoding UTF-16).";
    public static final String UNKNOWN = "The format is not known. If it is a table, name it and the column with the"
            + " text (--format table --map text=COLUMN); for free text, use --format markdown. " + UNMARKED;

    /** The most particular first, since the last ones take nearly anything. */
    private static final List<Format> ALL = List.of(
            new PostgresTables(),
            new Mem0Store(),
            new Mem0Qdrant(),
            new Mem0Chroma(),
            new Mem0History(),
            new Qdrant(),
            new Chroma(),
            new OpenWebUi(),
            new AgentSessions(),
            new ClaudeMem(),
            new CodexDatabase(),
            new OpenClawDatabase(),
            new Mnemosyne(),
            new HermesSessions(),
            new LangGraph(),
            new SideFile(),
            new ServerMemory(),
            new GeminiPrompts(),
            new GeminiChat(),
            new CodexRollout(),
            new CodexHistory(),
            new OpenClawSession(),
            new ClaudeCodeTranscript(),
            new ClaudeCodeHistory(),
            new LettaAgentFile(),
            new ChatGptExport(),
            new ClaudeExport(),
            new OpenMemoryExport(),
            new Graphiti(),
            new Locomo(),
            new Mem0Json(),
            new OpenAiMessages(),
            new PlainFormat(),
            new HermesNotes(),
            new MappedTable(),
            new MarkdownMemory());

    private Formats() {}

    public static List<Format> all() {
        return ALL;
    }

    /** The format that the options name, else the one that the content shows. */
    public static Optional<Format> detect(Content content, ImportOptions options) {
        String named = options.format();
        if (named != null) {
            requireKnown(options);
            return Optional.of(byId(named, content))
                    .filter(format -> !content.isMember() || new MappedTable().canRead(content));
        }
        if (ChatGptExport.isSideFile(content)) {
            return Optional.empty();
        }
        if (!options.columns().isEmpty()
                && !new PostgresTables().matches(content)
                && new MappedTable().canRead(content)
                && !content.isMember()) {
            return Optional.of(new PlainFormat().matches(content) ? new PlainFormat() : new MappedTable());
        }
        return ALL.stream().filter(format -> format.matches(content)).findFirst();
    }

    /** Refuses a name that no format has. */
    public static void requireKnown(ImportOptions options) {
        String id = options.format();
        if (id != null && family(id).isEmpty()) {
            String ids = ALL.stream().map(Format::id).collect(Collectors.joining(", "));
            throw VaultException.badInput("There is no such format. Choose one of: " + ids + ".");
        }
    }

    private static Format byId(String id, Content content) {
        List<Format> family = family(id);
        return family.stream()
                .filter(format -> format.matches(content))
                .findFirst()
                .orElse(family.get(0));
    }

    /** "mem0" stands for all of Mem0's formats, and a kind of file for the plain or a mapped table. */
    private static List<Format> family(String name) {
        String id = name.toLowerCase(Locale.ROOT);
        if (Set.of("csv", "json", "jsonl", "xlsx", "sqlite").contains(id)) {
            return List.of(new PlainFormat(), new MappedTable());
        }
        return ALL.stream()
                .filter(format -> format.id().equals(id) || format.id().startsWith(id + "-"))
                .toList();
    }

    /** The format with exactly this id. */
    public static Optional<Format> of(String id) {
        return ALL.stream().filter(format -> format.id().equals(id)).findFirst();
    }
}
