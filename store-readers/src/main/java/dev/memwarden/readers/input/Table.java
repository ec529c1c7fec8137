package dev.memwarden.readers.input;

import dev.memwarden.engine.connector.ReadFaults;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Rows with named columns, from whatever kind of file. It can be read any number of times. */
@FunctionalInterface
public interface Table {
    /**
     * One row.
     *
     * @param place such as "line 12"
     * @param cells by column name, in the file's order
     */
    record Row(String place, Map<String, String> cells) {
        /** The first of these columns that has a value. Case, spaces and punctuation in a name do not matter. */
        public Optional<String> get(String... columns) {
            for (String column : columns) {
                String wanted = Table.simplify(column);
                for (Map.Entry<String, String> cell : cells.entrySet()) {
                    if (!cell.getValue().isBlank()
                            && Table.simplify(cell.getKey()).equals(wanted)) {
                        return Optional.of(cell.getValue());
                    }
                }
            }
            return Optional.empty();
        }
    }

    void each(Consumer<Row> visitor, ReadFaults faults);

    /** A column's name with only its letters and digits, in lower case: "User ID" and "user_id" are both userid. */
    static String simplify(String column) {
        StringBuilder simple = new StringBuilder(column.length());
        column.codePoints()
                .filter(Character::isLetterOrDigit)
                .map(Character::toLowerCase)
                .forEach(simple::appendCodePoint);
        return simple.toString();
    }
}
