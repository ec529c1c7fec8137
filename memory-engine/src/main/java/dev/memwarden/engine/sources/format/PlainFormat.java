package dev.memwarden.engine.sources.format;

import dev.memwarden.engine.sources.input.Csv;
import dev.memwarden.engine.sources.input.Enough;
import dev.memwarden.engine.sources.input.Faults;
import dev.memwarden.engine.sources.input.JsonFile;
import dev.memwarden.engine.sources.input.Table;
import tools.jackson.databind.JsonNode;

/** Memwarden's own import format: JSON Lines, a JSON array or CSV, with the text in content, text or memory. */
final class PlainFormat extends Format {
    PlainFormat() {
        super("plain", "Plain records");
    }

    @Override
    boolean matches(Content content) {
        if (content.json().isPresent()) {
            JsonFile json = content.json().get();
            // With no readable record at all, the reader's complaint says more than "unknown format" would.
            boolean nothing = json.samples().stream().allMatch(JsonNode::isEmpty);
            return json.any(Tables::hasPlainText) || (nothing && !content.isMember());
        }
        if (content.csv().isEmpty() || MarkdownMemory.isNamedSo(content.input())) {
            return false;
        }
        Csv csv = content.csv().get();
        return csv.knownColumns() > 0
                && Enough.<Table.Row>first(1, visitor -> csv.each(visitor, Faults.IGNORED)).stream()
                        .flatMap(row -> row.cells().keySet().stream())
                        .anyMatch(column -> Field.TEXT.plainNames().contains(Table.simplify(column)));
    }

    @Override
    void read(Reading reading) {
        MappedTable.read(reading, true);
    }
}
