package dev.memwarden.readers.mnemosyne;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Drafts;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.Input;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.input.SqliteFiles;
import dev.memwarden.readers.sqlite.Layout;
import dev.memwarden.readers.sqlite.SqliteStore;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Mnemosyne's database, or its JSON export. */
public final class Mnemosyne extends SqliteStore {
    public static final String ID = "mnemosyne";

    /** The metadata that lists the ids of the records that one was drawn from. */
    public static final String SUMMARY_OF = "summary_of";

    private static final List<String> CURRENT =
            List.of("working_memory", "episodic_memory", "scratchpad", "triples", "canonical_facts");
    private static final Pattern SPEAKER = Pattern.compile("\\[(USER|ASSISTANT|SYSTEM|TOOL)] ");

    public Mnemosyne() {
        super(ID, "Mnemosyne");
    }

    @Override
    public Erasing erasing(Input input) {
        return input.startsWith(SqliteFiles.MAGIC) ? erasing() : Erasing.EXPORT;
    }

    @Override
    protected Layout layout() {
        Layout layout = Layout.EMPTY
                .link("working_memory.id", "memories.id", "fts_working.id")
                .link("working_memory.rowid", "vec_working.rowid")
                .link("episodic_memory.rowid", "vec_episodes.rowid")
                .link("facts.rowid", "vec_facts.rowid");
        for (String table : List.of("working_memory", "episodic_memory", "memories")) {
            layout = layout.link(
                    table + ".id",
                    "memory_embeddings.memory_id",
                    "binary_vectors.memory_id",
                    "memory_validations.memory_id",
                    "hygiene_audit_log.memory_id");
        }
        return layout;
    }

    @Override
    public Optional<String> parentsField() {
        return Optional.of(SUMMARY_OF);
    }

    /** A derived row's id starts with its table. Mere numbers repeat from table to table, and nothing links to them. */
    @Override
    public String idAsParent(String id) {
        return id.matches(".*/\\d+") ? id : id.substring(id.indexOf('/') + 1);
    }

    @Override
    public boolean matches(Content content) {
        return (content.hasTable("working_memory", "content") && content.hasTable("episodic_memory", "content"))
                || content.anyJson(root -> root.has("mnemosyne_export"));
    }

    @Override
    public void read(Reading reading) {
        if (reading.content().json().isPresent()) {
            readExport(reading);
            return;
        }
        ForeignDatabase database = reading.database();
        CURRENT.forEach(
                table -> eachRow(reading, table, (place, locator, row) -> record(reading, table, place, locator, row)));
        eachRow(reading, "memories", (place, locator, row) -> {
            String id = JsonValues.text(row, "id");
            legacy(
                    reading,
                    place,
                    locator,
                    row,
                    !database.list("SELECT 1 FROM working_memory WHERE id = ?", id)
                            .isEmpty());
        });
        database.tables().stream()
                .filter(table -> MnemosyneDerived.TABLES.matcher(table).matches())
                .forEach(table -> eachRow(
                        reading,
                        table,
                        (place, locator, row) -> MnemosyneDerived.read(reading, table, place, locator, row)));
    }

    private static void readExport(Reading reading) {
        Set<String> working = new HashSet<>();
        reading.json()
                .each(
                        Set.of("working_memory"),
                        item -> working.add(JsonValues.text(item.value(), "id")),
                        ReadFaults.IGNORED);
        Set<String> lists = new HashSet<>(CURRENT);
        lists.addAll(List.of("legacy_memories", "annotations"));
        reading.eachJson(lists, item -> {
            switch (item.field()) {
                case "annotations" ->
                    MnemosyneDerived.read(reading, item.field(), item.place(), List.of(), item.value());
                case "legacy_memories" ->
                    legacy(
                            reading,
                            item.place(),
                            List.of(),
                            item.value(),
                            working.contains(JsonValues.text(item.value(), "id")));
                default -> record(reading, item.field(), item.place(), List.of(), item.value());
            }
        });
    }

    private static void legacy(Reading reading, String place, List<String> locator, JsonNode row, boolean copied) {
        if (copied) {
            reading.sink().skip("legacy copy of a working memory");
        } else {
            record(reading, "memories", place, locator, row);
        }
    }

    private static void record(Reading reading, String table, String place, List<String> locator, JsonNode row) {
        reading.emit(place, locator, () -> {
            boolean agent = JsonValues.text(row, "author_type").equals("agent");
            String author = JsonValues.first(row, "author_id", "owner_id");
            boolean over = JsonValues.first(row, "superseded_by") != null || reading.isPast(row, "valid_until");
            boolean numbered = table.equals("triples") || table.equals("canonical_facts");
            // The timestamp is local time with no zone, and created_at is the same moment in UTC.
            return Drafts.withRest(
                            draft(table, row),
                            row,
                            "rowid",
                            "id",
                            "content",
                            "body",
                            "session_id",
                            "created_at",
                            "author_id",
                            "owner_id",
                            "subject",
                            "predicate",
                            "object",
                            "metadata_json",
                            "binary_vector",
                            "embedding")
                    .withSourceId((numbered ? table + "/" : "") + JsonValues.text(row, "id"))
                    .withScope(new Scope(
                            null,
                            null,
                            agent ? null : author,
                            agent ? author : null,
                            JsonValues.first(row, "session_id")))
                    .withCreatedAt(reading.time(row, "created_at", "timestamp"))
                    .withLifecycle(over ? Status.SUPERSEDED : Status.ACTIVE);
        });
    }

    private static Draft draft(String table, JsonNode row) {
        String text = table.equals("triples")
                ? Stream.of("subject", "predicate", "object")
                        .map(part -> JsonValues.text(row, part))
                        .collect(Collectors.joining(" "))
                : JsonValues.text(row, "content", "body");
        Matcher speaker = SPEAKER.matcher(text);
        Draft draft = speaker.lookingAt()
                ? Draft.turn(speaker.group(1).toLowerCase(Locale.ROOT), text.substring(speaker.end()))
                : Drafts.note(text, null);
        return draft.withMetadata(JsonValues.without(JsonValues.parsed(row.path("metadata_json"))));
    }
}
