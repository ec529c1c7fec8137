package dev.memwarden.readers.format;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.connector.Sink;
import dev.memwarden.readers.input.ForeignDatabase;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The known formats, and the one way into them. */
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
            new Mem0History(),
            new Mnemosyne(),
            new HermesSessions(),
            new LangGraph(),
            new ServerMemory(),
            new ClaudeCodeTranscript(),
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

    /** The format's name for people; the id itself if it is not one of these. */
    public static String titleOf(String id) {
        return ALL.stream()
                .filter(format -> format.id().equals(id))
                .map(Format::title)
                .findFirst()
                .orElse(id);
    }

    /** The format that the options name, else the one that the content shows. */
    public static Optional<Format> detect(Content content, ImportOptions options) {
        String named = options.format();
        if (named != null) {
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

    /** The records of content in a known format, for a caller that has no use for the rest. */
    public static void readEntries(
            String format, Content content, ImportOptions options, Consumer<Entry> visitor, ReadFaults faults) {
        read(byId(format, content), content, options, new Sink() {
            @Override
            public void accept(Entry entry) {
                visitor.accept(entry);
            }

            @Override
            public void reject(String place, String reason) {
                faults.reject(place, reason);
            }

            @Override
            public void cutShort(String place, String reason) {
                faults.cutShort(place, reason);
            }
        });
    }

    /** Refuses a name that no format has. */
    public static void requireKnown(String id) {
        if (family(id).isEmpty()) {
            String ids = ALL.stream().map(Format::id).collect(Collectors.joining(", "));
            throw VaultException.badInput("There is no such format. Choose one of: " + ids + ".");
        }
    }

    /** Reads all that can be read. What cannot goes to the sink as a rejection, with its place. */
    public static void read(Format format, Content content, ImportOptions options, Sink sink) {
        try {
            requireOptionsApply(format, content, options);
            content.guessedEncoding()
                    .ifPresent(name -> sink.warn("The file is not Unicode, and was read as " + name
                            + ". Check its accents, and if they are wrong, name its encoding (--encoding NAME)."));
            format.read(new Reading(content, options, sink));
        } catch (ForeignDatabase.Failure e) {
            sink.cutShort("database", e.getMessage());
        } catch (VaultException e) {
            if (e.reason() != VaultException.Reason.BAD_INPUT) {
                throw e;
            }
            sink.cutShort("line 1", e.getMessage());
        }
    }

    /** In a folder an option may be meant for another file. */
    private static void requireOptionsApply(Format format, Content content, ImportOptions options) {
        if (content.isMember() || options.isFromFormatOne()) {
            return;
        }
        boolean mapped =
                format instanceof PlainFormat || format instanceof MappedTable || format instanceof PostgresTables;
        boolean namespaces = format instanceof LangGraph || format instanceof PostgresTables;
        refuseIf(!options.columns().isEmpty() && !mapped, "has no columns to map (--map)");
        refuseIf(
                options.table() != null && !mapped && !namespaces && !(format instanceof Mem0Store),
                "has no table to choose (--table)");
        refuseIf(options.userSegment() > 0 && !namespaces, "has no namespaces (--user-segment)");
        refuseIf(
                options.encoding() != null
                        && (content.database().isPresent() || content.workbook().isPresent()),
                "states its own encoding (--encoding)");
    }

    private static void refuseIf(boolean ignored, String why) {
        if (ignored) {
            throw VaultException.badInput("This format " + why + ", so that option would be ignored. Leave it out.");
        }
    }

    private static Format byId(String id, Content content) {
        requireKnown(id);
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
}
