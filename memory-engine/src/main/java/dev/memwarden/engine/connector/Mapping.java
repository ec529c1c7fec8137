package dev.memwarden.engine.connector;

import dev.memwarden.engine.text.Texts;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * How a table's columns were understood. Those that stand for no field are kept as metadata.
 *
 * @param table the table's or the sheet's name; empty if the file is one table
 * @param guessed whether any column was taken for a field whose plain name it does not have
 */
public record Mapping(String table, List<String> columns, Map<Field, String> fields, boolean guessed) {
    public Mapping {
        columns = List.copyOf(columns);
        fields = Collections.unmodifiableMap(new TreeMap<>(fields));
    }

    /** Such as "text=Note, user=Customer". */
    public String describe() {
        return fields.entrySet().stream()
                .map(field -> Texts.word(field.getKey()) + "=" + field.getValue())
                .collect(Collectors.joining(", "));
    }
}
