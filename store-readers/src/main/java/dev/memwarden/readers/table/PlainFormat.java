package dev.memwarden.readers.table;

import dev.memwarden.engine.connector.Field;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.connector.StopReading;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.CsvReader;
import dev.memwarden.readers.input.JsonFile;
import dev.memwarden.readers.input.Table;
import dev.memwarden.readers.markdown.MarkdownMemory;
import tools.jackson.databind.JsonNode;

/** Memwarden's own import format: JSON Lines, a JSON array or CSV, with the text in content, text or memory. */
public final class PlainFormat extends Format {
    public PlainFormat() {
        super("plain", "Plain records", Option.COLUMNS, Option.TABLE);
    }

    @Override
    public Erasing erasing() {
        return Erasing.UNKNOWN_PROGRAM;
    }

    @Override
    public boolean matches(Content content) {
        if (content.json().isPresent()) {
            JsonFile json = content.json().get();
            // With no readable record at all, the reader's complaint says more than "unknown format" would.
            boolean nothing = json.samples().stream().allMatch(JsonNode::isEmpty);
            return json.any(Tables::hasPlainText) || (nothing && !content.isMember());
        }
        if (content.csv().isEmpty() || MarkdownMemory.isNamedSo(content.input())) {
            return false;
        }
        CsvReader csv = content.csv().get();
        return csv.knownColumns() > 0
                && StopReading.<Table.Row>first(1, visitor -> csv.each(visitor, ReadFaults.IGNORED)).stream()
                        .flatMap(row -> row.cells().keySet().stream())
                        .anyMatch(column -> Field.TEXT.plainNames().contains(Table.simplify(column)));
    }

    @Override
    public void read(Reading reading) {
        MappedTable.read(reading, true);
    }
}
