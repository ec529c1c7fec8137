package dev.memwarden.readers.transcript;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonFile;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A log that an agent's host keeps in JSON. A subclass says what each line holds, and gets reading and erasing. */
public abstract class TranscriptFormat extends Format {
    private final Set<String> lists;

    /** @param lists the fields in which a file that is one object lists its messages */
    protected TranscriptFormat(String id, String title, String... lists) {
        super(id, title);
        this.lists = Set.of(lists);
    }

    /** The records of each line. The function sees the file twice, from its start to its end. */
    protected abstract Function<JsonFile.Item, Pieces> reader(Reading reading);

    /** A look through the file before it is read. Its faults are reported then. */
    protected final void survey(Reading reading, Consumer<JsonFile.Item> visitor) {
        header(reading).ifPresent(visitor);
        reading.json().each(lists, visitor, ReadFaults.IGNORED);
    }

    @Override
    public final Erasing erasing() {
        return new Erasing.By(input -> new TranscriptEraser(input, this));
    }

    @Override
    public final boolean isText() {
        return true;
    }

    @Override
    public final void read(Reading reading) {
        Function<JsonFile.Item, Pieces> reader = reader(reading);
        Passages known = new Passages();
        survey(
                reading,
                item -> attempt(reader, item, ReadFaults.IGNORED)
                        .ifPresent(pieces -> pieces.all().stream()
                                .filter(piece -> !piece.copy())
                                .forEach(piece -> learn(known, piece))));
        Consumer<JsonFile.Item> visitor =
                item -> attempt(reader, item, reading.sink()).ifPresent(pieces -> emit(reading, item, pieces, known));
        header(reading).ifPresent(visitor);
        reading.eachJson(lists, visitor);
    }

    /** Each of these formats stores the fields that it does not know itself, so what is left was left on purpose. */
    @Override
    public final Optional<String> passesOver(JsonNode record) {
        return Optional.of("the host's own instructions, settings or copies");
    }

    /** What such an object has beside its lists. */
    private Optional<JsonFile.Item> header(Reading reading) {
        JsonNode outline = reading.json().outline();
        return reading.json().isOneObject()
                        && lists.stream().anyMatch(list -> outline.path(list).isArray())
                        && outline.deepCopy() instanceof ObjectNode rest
                ? Optional.of(new JsonFile.Item(1, "", 0, rest.remove(lists)))
                : Optional.empty();
    }

    private static Optional<Pieces> attempt(
            Function<JsonFile.Item, Pieces> reader, JsonFile.Item item, ReadFaults faults) {
        try {
            return Optional.of(reader.apply(item));
        } catch (VaultException refusal) {
            faults.reject(item.place(), refusal.getMessage());
            return Optional.empty();
        }
    }

    private static void emit(Reading reading, JsonFile.Item item, Pieces pieces, Passages ofFile) {
        String whySkipped = pieces.whyEmpty();
        boolean any = false;
        // In a file too long to know whole, a line's side fields are still held against its own message.
        Passages known = ofFile.isFull() ? new Passages() : ofFile;
        for (Piece piece : pieces.all()) {
            if (piece.isErased()) {
                whySkipped = "erased text";
            } else if (piece.copy() && !(isNew(ofFile, piece) && isNew(known, piece))) {
                whySkipped = "copy of another line";
            } else {
                any = true;
                reading.emit(item.place(), piece.locator(item), piece::draft);
                if (piece.copy() || ofFile.isFull()) {
                    learn(known, piece);
                }
            }
        }
        if (!any) {
            reading.sink().skip(whySkipped);
        }
    }

    private static boolean isNew(Passages known, Piece piece) {
        return piece.sources().stream()
                .map(Piece.Source::part)
                .anyMatch(part -> (piece.sources().size() == 1 || SideTexts.isWords(part)) && !known.hasAllOf(part));
    }

    private static void learn(Passages known, Piece piece) {
        piece.sources().forEach(source -> known.add(source.part()));
    }
}
