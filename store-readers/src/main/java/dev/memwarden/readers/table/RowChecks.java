package dev.memwarden.readers.table;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Field;
import dev.memwarden.engine.connector.Mapping;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.connector.StopReading;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.format.SeenIds;
import dev.memwarden.readers.input.Table;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps one table's rows from being given to the wrong user, or from hiding each other. */
final class RowChecks {
    private static final Set<String> NOBODY =
            Set.of("", "null", "NULL", "None", "N/A", "n/a", "#N/A", "NaN", "-", "?", "\\N");
    private static final Set<String> REVISED =
            Set.of("updatedat", "updated", "modifiedat", "modified", "editedat", "edited", "revision");
    private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d{1,10})?E\\+\\d\\d");

    private final Reading reading;
    private final Table table;
    private final @Nullable String userColumn;
    private final SeenIds ids = new SeenIds();
    private @Nullable Boolean namesUsers;

    RowChecks(Reading reading, Table table, Mapping mapping) {
        this.reading = reading;
        this.table = table;
        this.userColumn = mapping.fields().get(Field.USER);
    }

    /** The row as it is to be stored. Throws if it has to be rejected. */
    Draft checked(Table.Row row, Draft draft) {
        if (draft.role() != null
                && draft.origin() == Origin.UNKNOWN
                && reading.options().origin() == null) {
            reading.sink()
                    .warn(row.place(), "A role is not user, assistant, system or tool, so its origin is unknown.");
        }
        return reading.options().isFromFormatOne() ? draft : withOwnId(row, withOwner(row, draft));
    }

    private Draft withOwner(Table.Row row, Draft draft) {
        String user = draft.scope().user();
        if (ROUNDED.matcher(user).matches()) {
            throw VaultException.badInput("The user is a number that a spreadsheet has rounded, so it may stand for"
                    + " several people. Save the file again with that column as text.");
        }
        boolean blank = userColumn != null && user.equals(Scope.DEFAULT) && !isNamed(row);
        if (!blank && !NOBODY.contains(user)) {
            return draft;
        }
        if (reading.options().scope().user().equals(Scope.DEFAULT) && namesUsers()) {
            throw VaultException.badInput(
                    "The row names no user, though others do. Fill it in, or give a default user (--user ID).");
        }
        return draft.withScope(draft.scope().withUser(Scope.DEFAULT));
    }

    /** Two rows are two records, unless a log in JSON says that the later one is an update. */
    private Draft withOwnId(Table.Row row, Draft draft) {
        String id = draft.sourceId();
        if (id == null || !ids.isReusedBy(draft)) {
            return draft;
        }
        if (reading.content().json().isPresent()
                && row.cells().keySet().stream().map(Table::simplify).anyMatch(REVISED::contains)) {
            reading.sink()
                    .warn(row.place(), "An id is repeated in an update, which is stored as the record's next version.");
            return draft;
        }
        reading.sink().warn(row.place(), "An id is repeated with another text. Both rows are kept.");
        return draft.withSourceId(null).withMetadata("id", id);
    }

    private boolean namesUsers() {
        if (namesUsers == null) {
            namesUsers = !StopReading.<Table.Row>first(
                            1,
                            visitor -> table.each(
                                    row -> {
                                        if (isNamed(row)) {
                                            visitor.accept(row);
                                        }
                                    },
                                    ReadFaults.IGNORED))
                    .isEmpty();
        }
        return namesUsers;
    }

    private boolean isNamed(Table.Row row) {
        return !NOBODY.contains(
                row.cells().getOrDefault(userColumn, "").replace('\u00A0', ' ').strip());
    }
}
