package dev.memwarden.readers.table;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.DateOrder;
import dev.memwarden.engine.connector.Field;
import dev.memwarden.engine.connector.Mapping;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.Dates;
import dev.memwarden.readers.input.Table;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Guesses which column holds which field, from the names and the first rows. */
final class MappingGuess {
    private static final int SHORTEST_TEXT = 12;

    private final List<Table.Row> sample;
    private final List<String> columns;
    private final Map<Field, String> fields = new EnumMap<>(Field.class);

    private MappingGuess(List<Table.Row> sample) {
        this.sample = sample;
        this.columns = sample.stream()
                .flatMap(row -> row.cells().keySet().stream())
                .distinct()
                .limit(2_000)
                .toList();
    }

    /** In the plain format a field's own name is binding, so that a bad value is refused rather than overlooked. */
    static Mapping of(String table, List<Table.Row> sample, Reading reading, boolean plain) {
        Map<Field, String> chosen = reading.options().columns();
        MappingGuess guess = new MappingGuess(sample);
        chosen.forEach((field, column) -> guess.find(column).ifPresent(found -> guess.fields.put(field, found)));
        List<Field> open = Arrays.stream(Field.values())
                .filter(field -> !chosen.containsKey(field))
                .toList();
        open.forEach(field -> guess.byName(field, field.plainNames(), plain, Table::simplify));
        int certain = guess.fields.size();
        open.forEach(field -> guess.byName(field, field.names(), false, Table::simplify));
        if (!plain) {
            open.forEach(field -> guess.byName(field, field.names(), false, MappingGuess::lastPart));
            open.forEach(guess::byValues);
        }
        if (open.contains(Field.USER)
                && !guess.fields.containsKey(Field.USER)
                && guess.fields.containsKey(Field.TEXT)) {
            guess.user(reading);
        }
        return new Mapping(table, guess.columns, guess.fields, guess.fields.size() > certain);
    }

    /** The importer's own word for the user outranks a guess, but not in silence. */
    private void user(Reading reading) {
        UserColumn search = new UserColumn(sample, columns, fields);
        Optional<String> found = search.find();
        boolean unnamed = reading.options().scope().user().equals(Scope.DEFAULT);
        if (found.isPresent() && unnamed && !reading.options().isFromFormatOne()) {
            fields.put(Field.USER, found.get());
        } else if (found.map(column -> values(column).distinct().count() > 1)
                .orElse(unnamed && search.mayBeOverlooked())) {
            reading.sink()
                    .warn(
                            "All rows of a table go to one user. If they are several people's, name the column that says whose (--map user=COLUMN).");
        }
    }

    private Optional<String> find(String column) {
        String simple = Table.simplify(column);
        return columns.contains(column)
                ? Optional.of(column)
                : columns.stream()
                        .filter(name ->
                                !simple.isEmpty() && Table.simplify(name).equals(simple))
                        .findFirst();
    }

    private void byName(Field field, List<String> names, boolean binding, UnaryOperator<String> simplify) {
        if (!fields.containsKey(field)) {
            names.stream()
                    .flatMap(name ->
                            free().filter(column -> simplify.apply(column).equals(name)))
                    .filter(column -> binding || fits(field, column))
                    .findFirst()
                    .ifPresent(column -> fields.put(field, column));
        }
    }

    private void byValues(Field field) {
        if (field == Field.TEXT && !fields.containsKey(field)) {
            free().filter(column -> mostly(column, MappingGuess::isProse))
                    .max(Comparator.comparingLong(
                            column -> values(column).mapToLong(String::length).sum()))
                    .ifPresent(column -> fields.put(field, column));
        } else if (field == Field.TIME && !fields.containsKey(field)) {
            free().filter(column -> !Table.simplify(column).matches(".*(birth|dob|expir|due|until).*"))
                    .filter(column -> mostly(column, value -> value.contains(":") && isDate(value)))
                    .findFirst()
                    .ifPresent(column -> fields.put(field, column));
        }
    }

    private boolean fits(Field field, String column) {
        return switch (field) {
            case TEXT -> mostly(column, value -> value.codePoints().anyMatch(Character::isLetter));
            // Records that share an id become versions of one another, so a label such as source_id is no id.
            case ID ->
                isShort(column)
                        && (Table.simplify(column).equals("id")
                                || values(column).distinct().count()
                                        == values(column).count());
            case TIME -> mostly(column, MappingGuess::isDate);
            case ORIGIN -> mostly(column, value -> passes(() -> RowMapper.origin(value)));
            case IMPORTANCE -> mostly(column, value -> passes(() -> RowMapper.importance(value)));
            default -> isShort(column);
        };
    }

    private boolean isShort(String column) {
        return mostly(column, value -> value.length() < 200 && !value.startsWith("["));
    }

    private boolean mostly(String column, Predicate<String> test) {
        return values(column).filter(test).count() * 2 > values(column).count();
    }

    private Stream<String> values(String column) {
        return sample.stream().map(row -> row.cells().getOrDefault(column, "")).filter(value -> !value.isBlank());
    }

    private Stream<String> free() {
        return columns.stream().filter(column -> !fields.containsValue(column));
    }

    private static String lastPart(String column) {
        return Table.simplify(column.substring(column.lastIndexOf('.') + 1));
    }

    private static boolean isProse(String value) {
        boolean words = value.strip().contains(" ") && value.length() >= SHORTEST_TEXT;
        boolean ideographs = value.codePoints().filter(Character::isIdeographic).count() >= 4;
        return (words || ideographs) && !value.startsWith("[") && !isDate(value);
    }

    static boolean isDate(String value) {
        return Dates.isDate(value, DateOrder.DAY_FIRST) || Dates.isDate(value, DateOrder.MONTH_FIRST);
    }

    private static boolean passes(Runnable reading) {
        try {
            reading.run();
            return true;
        } catch (VaultException e) {
            return false;
        }
    }
}
