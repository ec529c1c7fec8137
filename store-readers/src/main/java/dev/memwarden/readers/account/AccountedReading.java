package dev.memwarden.readers.account;

import dev.memwarden.engine.connector.Account;
import dev.memwarden.engine.connector.Account.Fate;
import dev.memwarden.engine.connector.Field;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.connector.Sink;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.JsonFile;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.table.MappedTable;
import dev.memwarden.readers.table.PlainFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads a file in its format, and then goes through all of it once more. Text that is in none of the format's records,
 * and that the format does not declare, is unknown.
 */
public final class AccountedReading {

    private static final String TABLES =
            "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0 AND name NOT GLOB 'sqlite_*' ORDER BY name";
    private static final Pattern INDEX = Pattern.compile(".*_(?:data|idx|docsize|config|segments|segdir|stat)");

    private final Content content;
    private final ImportOptions options;
    private final Sink sink;
    private final Taken taken;

    public AccountedReading(Content content, ImportOptions options, Sink sink) {
        this.content = content;
        this.options = options;
        this.sink = sink;
        this.taken = new Taken(sink);
    }

    /** The name is the file's path within the import. */
    public void read(Format format, String name) {
        boolean generic = format instanceof MappedTable || format instanceof PlainFormat;
        if (generic
                && options.format() == null
                && options.table() == null
                && options.columns().isEmpty()) {
            Lookalikes.programOf(content)
                    .ifPresent(
                            program -> sink.warn(
                                    "A file looks like a store of " + program
                                            + ", in a layout that is not known. It was read as a plain table, so roles, users and what was deleted may be wrong."));
        }
        boolean structured = content.database().isPresent()
                || content.json().isPresent()
                || content.workbook().isPresent();
        format.read(content, options, structured ? taken : sink);
        if (taken.gaveUp()) {
            sink.account(Account.ofFile(format.title(), name, Fate.PASSED_OVER, "rejected"));
            return;
        }
        sink.account(Account.ofFile(format.title(), name, Fate.READ, ""));
        Fields fields = new Fields(format.title(), format.passedOver(), format.queues(), taken, sink);
        content.database().ifPresent(database -> tables(database, format, fields));
        content.json().ifPresent(json -> records(json, fields, format::passesOver));
        content.workbook()
                .ifPresent(book -> book.sheets(Field.allNames())
                        .forEach((sheet, rows) -> table(
                                format,
                                sheet,
                                fields,
                                null,
                                visitor -> rows.each(
                                        row -> visitor.accept(
                                                row.place(), Json.mapper().valueToTree(row.cells())),
                                        ReadFaults.IGNORED))));
    }

    /** For text that is in no format. */
    public void readUnknown(String name) {
        sink.account(Account.ofFile("", name, Fate.UNKNOWN, ""));
        Optional<JsonFile> json = content.json().filter(file -> isSound(file));
        if (json.isPresent()) {
            records(
                    json.get(),
                    new Fields(UnknownText.FORMAT, Map.of(), Set.of(), taken, sink),
                    record -> Optional.empty());
        } else {
            UnknownText.readLines(content.input(), sink);
        }
    }

    private static boolean isSound(JsonFile json) {
        boolean[] sound = {true};
        json.each(lists(json), item -> {}, (place, reason) -> sound[0] = false);
        return sound[0];
    }

    private void records(JsonFile json, Fields fields, Function<JsonNode, Optional<String>> passesOver) {
        Set<String> lists = lists(json);
        if (!lists.isEmpty()) {
            ObjectNode rest = Json.object();
            json.outline().forEachEntry(rest::set);
            fields.sort("line 1", "", rest.remove(lists), null);
        }
        json.each(
                lists,
                item -> {
                    String path = item.field().isEmpty() ? "" : Wording.step(item.field());
                    fields.sort(
                            item.place(),
                            path,
                            item.value(),
                            passesOver.apply(item.value()).orElseGet(() -> fields.reasonFor(path, path)));
                },
                ReadFaults.IGNORED);
        fields.report();
    }

    /** A file that is one object is streamed list by list. */
    private static Set<String> lists(JsonFile json) {
        return !json.isOneObject()
                ? Set.of()
                : json.outline().properties().stream()
                        .filter(field -> field.getValue().isArray())
                        .map(Map.Entry::getKey)
                        .collect(Collectors.toSet());
    }

    /** A full-text table's own copy of its texts is gone through too, since it may be the only one. */
    private void tables(ForeignDatabase database, Format format, Fields fields) {
        for (JsonNode listed : database.list(TABLES)) {
            String name = JsonValues.text(listed, "name");
            boolean index = !database.has(name) && INDEX.matcher(name).matches();
            table(format, name, fields, index ? "search index" : null, visitor -> {
                long[] number = {0};
                String place = "table " + name + ", row ";
                try {
                    database.each(
                            "SELECT * FROM " + ForeignDatabase.quote(name),
                            row -> visitor.accept(place + ++number[0], row));
                } catch (ForeignDatabase.Failure e) {
                    if (!taken.wasRejected("table " + name)) {
                        sink.cutShort(
                                place + (number[0] + 1), e.getMessage() + " The rest of the table could not be read.");
                    }
                }
            });
        }
    }

    private void table(
            Format format,
            String name,
            Fields fields,
            @Nullable String why,
            Consumer<BiConsumer<String, JsonNode>> rows) {
        boolean other = options.table() != null && !name.equals(options.table());
        String reason = why != null ? why : other ? "another table was chosen" : fields.reasonFor(name, name);
        if (reason != null) {
            sink.account(new Account(
                    Account.Kind.TABLE,
                    format.title(),
                    name,
                    reason.equals(Format.DECODED) ? Fate.READ : Fate.PASSED_OVER,
                    reason,
                    1));
            return;
        }
        rows.accept((place, row) ->
                fields.sort(place, name, row, format.passesOver(row).orElse(null)));
        Set<Fate> fates = fields.report();
        Fate fate =
                fates.contains(Fate.READ) ? Fate.READ : fates.contains(Fate.UNKNOWN) ? Fate.UNKNOWN : Fate.PASSED_OVER;
        if (!fates.isEmpty()) {
            sink.account(new Account(
                    Account.Kind.TABLE,
                    format.title(),
                    name,
                    fate,
                    fate == Fate.PASSED_OVER ? "all its text is passed over" : "",
                    1));
        }
    }
}
