package dev.memwarden.readers.format;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.connector.Sink;
import dev.memwarden.engine.text.FutureDates;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.readers.input.Dates;
import dev.memwarden.readers.input.Encoding;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.JsonFile;
import dev.memwarden.readers.input.JsonValues;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One pass of a format over its content. */
public record Reading(Content content, ImportOptions options, Sink sink) {
    public JsonFile json() {
        return content.json().orElseThrow(() -> VaultException.badInput("This format is JSON, but the file is not."));
    }

    public ForeignDatabase database() {
        return content.database()
                .orElseThrow(() -> VaultException.badInput("This format is a SQLite database, but the file is not."));
    }

    /** Streams the file's records, or the elements of the named arrays that it wraps. */
    public void eachJson(Set<String> fields, Consumer<JsonFile.Item> visitor) {
        json().each(
                        fields,
                        item -> {
                            if (item.value().isObject()) {
                                visitor.accept(item);
                            } else {
                                sink.reject(item.place(), "The record is not a JSON object.");
                            }
                        },
                        sink);
    }

    /** Streams a table's rows, if there is such a table. */
    public void eachRow(String table, String order, BiConsumer<String, ObjectNode> visitor) {
        if (database().has(table)) {
            database().scan(table, order, visitor, sink);
        }
    }

    public void emit(String place, Supplier<Draft> record) {
        emit(place, List.of(), record);
    }

    public void emit(String place, List<String> locator, Supplier<Draft> record) {
        emitEntry(place, () -> new Entry(record.get(), place, locator, false));
    }

    /** A message with no words in it is common in chat logs, and is no loss. */
    public void emitMessage(String place, String text, Function<String, Draft> record) {
        if (text.isBlank()) {
            sink.skip("empty message");
        } else {
            emit(place, () -> record.apply(text));
        }
    }

    /** Hands the record on, or rejects it if making it is refused. */
    public void emitEntry(String place, Supplier<Entry> record) {
        Entry entry;
        try {
            entry = record.get();
        } catch (VaultException refusal) {
            sink.reject(place, refusal.getMessage());
            return;
        }
        if (entry.draft().text().isBlank()) {
            sink.reject(place, "The record has no text.");
        } else if (!Texts.isWellFormed(entry.draft().text())) {
            sink.reject(place, Encoding.BROKEN);
        } else {
            sink.accept(believablyDated(entry));
        }
    }

    /** Taken at its word, such a date would outrank every later fact, and keep the record from ever expiring. */
    private Entry believablyDated(Entry entry) {
        Instant time = entry.draft().createdAt();
        if (time == null || !FutureDates.isFarAhead(time, options.now()) || options.isFromFormatOne()) {
            return entry;
        }
        sink.warn(entry.place(), "A date is more than a year in the future. Its record is stored as undated.");
        Draft undated = entry.draft().withCreatedAt(null).withMetadata(FutureDates.FIELD, time.toString());
        return new Entry(
                undated, entry.place(), entry.locator(), entry.originStated(), entry.ownScope(), entry.formerId());
    }

    /** The time in the first of the fields that has one. */
    @Nullable
    public Instant time(JsonNode record, String... fields) {
        String text = JsonValues.first(record, fields);
        return text == null ? null : Dates.parse(text, options.dateOrder(), options.zone());
    }

    /** Whether the field holds a time that is over. */
    public boolean isPast(JsonNode record, String field) {
        Instant time = time(record, field);
        return time != null && time.isBefore(options.now());
    }
}
