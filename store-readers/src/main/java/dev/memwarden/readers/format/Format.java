package dev.memwarden.readers.format;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.connector.Sink;
import dev.memwarden.engine.connector.StoreFormat;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.Input;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/**
 * One system's way of storing memory. To add one, implement {@link #matches}, {@link #read(Reading)} and {@link #erasing},
 * and list it in {@code Formats}.
 */
public abstract class Format implements StoreFormat {
    /** An option that only some formats heed. The others refuse it. */
    protected enum Option {
        COLUMNS,
        TABLE,
        USER_SEGMENT
    }

    /** Stands in {@link #passedOver} for what the format reads in an encoding of its own, such as a pickle. */
    public static final String DECODED = "";

    private final String id;
    private final String title;
    private final List<Option> heeded;

    protected Format(String id, String title, Option... heeded) {
        this.id = id;
        this.title = title;
        this.heeded = List.of(heeded);
    }

    /** Whether the content is in this format, going by its start. */
    public abstract boolean matches(Content content);

    /** Streams the records, in the order in which they should be stored. */
    public abstract void read(Reading reading);

    public abstract Erasing erasing();

    /** For a format that is both a program's store and its export. */
    public Erasing erasing(Input input) {
        return erasing();
    }

    /** Where this format's program keeps copies of what the source holds. They are searched with it, imported or not. */
    public List<Path> copiesOf(Path source) {
        return List.of();
    }

    /**
     * The tables and fields that it leaves unread on purpose, each with its reason. A name is a path such as {@code table},
     * {@code table.column} or {@code field.inner}, or {@code *.field} at any depth, with a star for its digits. It covers all below it. Any other text
     * that is in none of its records is stored as unknown.
     */
    public Map<String, String> passedOver() {
        return Map.of();
    }

    /** The tables of queues and logs. What no record repeats of them is stored as unknown, once for rows that differ only in numbers. */
    public Set<String> queues() {
        return Set.of();
    }

    /** Why it leaves this whole row or JSON record unread, if it does. */
    public Optional<String> passesOver(JsonNode record) {
        return Optional.empty();
    }

    /** The files beside this one from which an erasure removes the same records, by their names for people. */
    public List<String> companions(Path file) {
        return List.of();
    }

    @Override
    public final String id() {
        return id;
    }

    @Override
    public final String title() {
        return title;
    }

    @Override
    public final boolean isErasable() {
        return erasing() instanceof Erasing.By;
    }

    /** Reads all that can be read. What cannot goes to the sink as a rejection, with its place. */
    public final void read(Content content, ImportOptions options, Sink sink) {
        try {
            requireOptionsApply(content, options);
            content.guessedEncoding()
                    .ifPresent(name -> sink.warn("The file is not Unicode, and was read as " + name
                            + ". Check its accents, and if they are wrong, name its encoding (--encoding NAME)."));
            read(new Reading(content, options, sink));
        } catch (ForeignDatabase.Failure e) {
            sink.cutShort("database", e.getMessage());
        } catch (VaultException e) {
            if (e.reason() != VaultException.Reason.BAD_INPUT) {
                throw e;
            }
            sink.cutShort("line 1", e.getMessage());
        }
    }

    /** Only the records, for a caller that has no use for the rest. */
    public final void readEntries(Content content, ImportOptions options, Consumer<Entry> visitor, ReadFaults faults) {
        read(content, options, new Sink() {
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

    /** In a folder an option may be meant for another file. */
    private void requireOptionsApply(Content content, ImportOptions options) {
        if (content.isMember() || options.isFromFormatOne()) {
            return;
        }
        refuseIf(!options.columns().isEmpty() && !heeded.contains(Option.COLUMNS), "has no columns to map (--map)");
        refuseIf(options.table() != null && !heeded.contains(Option.TABLE), "has no table to choose (--table)");
        refuseIf(
                options.userSegment() > 0 && !heeded.contains(Option.USER_SEGMENT),
                "has no namespaces (--user-segment)");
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
}
