package dev.memwarden.readers.mem0;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Drafts;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.JsonValues;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Mem0's history log, Python's or Node's, replayed: it keeps overwritten and deleted text in clear. */
public final class Mem0History extends Mem0Database {
    public static final String ID = "mem0-history";
    public static final String MESSAGES = "messages";

    public Mem0History() {
        super(ID, "Mem0 history", Half.HISTORY);
    }

    /** The log's table, if the database has one. */
    public static Optional<String> tableOf(ForeignDatabase database) {
        return database.has("history", "memory_id", "old_memory")
                ? Optional.of("history")
                : Optional.of("memory_history").filter(table -> database.has(table, "memory_id"));
    }

    public static boolean isDeletion(JsonNode event) {
        return JsonValues.isSet(event.path("is_deleted"))
                || JsonValues.text(event, "event", "action").equalsIgnoreCase("delete");
    }

    @Override
    public boolean matches(Content content) {
        return content.database().flatMap(Mem0History::tableOf).isPresent();
    }

    @Override
    public void read(Reading reading) {
        String table = tableOf(reading.database())
                .orElseThrow(() -> VaultException.badInput("The database has no history table."));
        Map<String, Scope> owners = owners(reading);
        List<JsonNode> events = new ArrayList<>();
        try {
            reading.database().each("SELECT rowid AS position, * FROM " + table + " ORDER BY memory_id, rowid", row -> {
                if (!events.isEmpty() && !events.get(0).path("memory_id").equals(row.path("memory_id"))) {
                    replay(reading, table, events, owners);
                }
                events.add(row);
            });
        } finally {
            replay(reading, table, events, owners);
        }
        reading.eachRow(MESSAGES, "rowid", (place, row) -> message(reading, place, row));
    }

    /** Hands out one memory's texts in order, and empties the list. */
    private static void replay(Reading reading, String table, List<JsonNode> pending, Map<String, Scope> owners) {
        List<JsonNode> events = List.copyOf(pending);
        pending.clear();
        Map<String, JsonNode> texts = new LinkedHashMap<>();
        boolean deleted = false;
        for (JsonNode event : events) {
            deleted = isDeletion(event);
            // The text before may be known from no other row, if the log was trimmed.
            texts.putIfAbsent(JsonValues.text(event, "old_memory", "previous_value"), event);
            String now = JsonValues.text(event, "new_memory", "new_value");
            if (texts.remove(now) != null && !now.isEmpty()) {
                reading.sink().skip("history row that repeats a text");
            } else if (now.isEmpty()) {
                reading.sink().skip("deletion event");
            }
            texts.put(now, event);
        }
        texts.remove("");
        int left = texts.size();
        for (Map.Entry<String, JsonNode> text : texts.entrySet()) {
            Status status = deleted ? Status.DELETED : --left > 0 ? Status.SUPERSEDED : Status.ACTIVE;
            version(reading, table, text.getKey(), text.getValue(), status, owners);
        }
    }

    private static void version(
            Reading reading, String table, String text, JsonNode event, Status status, Map<String, Scope> owners) {
        String id = JsonValues.text(event, "memory_id");
        if (!owners.containsKey(id)) {
            reading.sink()
                    .warn("Mem0's history names no user. Import its store too, so that a search by user id finds both;"
                            + " the owner of a deleted memory cannot be recovered.");
        }
        String place = "table " + table + ", row " + JsonValues.text(event, "position");
        reading.emitEntry(
                place,
                () -> new Entry(
                        Drafts.note(text, JsonValues.first(event, "role"))
                                .withSourceId(id)
                                .withScope(owners.getOrDefault(id, unowned(reading.options(), id)))
                                .withSpeaker(JsonValues.first(event, "actor_id"))
                                .withCreatedAt(reading.time(event, "updated_at", "created_at"))
                                .withLifecycle(status),
                        place,
                        List.of(table, id),
                        false,
                        Scope.defaults()));
    }

    /** The log mixes everyone's memories, so each of unknown owner is kept apart, where no agent is served it. */
    private static Scope unowned(ImportOptions options, String id) {
        Scope given = options.scope();
        return options.isFromFormatOne() || !given.user().equals(Scope.DEFAULT)
                ? Scope.defaults()
                : Scope.defaults().withApp(given.app() + "/mem0-" + id);
    }

    private static void message(Reading reading, String place, JsonNode row) {
        String id = JsonValues.text(row, "id");
        reading.emit(
                place,
                List.of(MESSAGES, id),
                () -> Draft.turn(JsonValues.first(row, "role"), JsonValues.text(row, "content"))
                        .withSourceId(id)
                        .withScope(scopeOf(JsonValues.text(row, "session_scope")))
                        .withSpeaker(JsonValues.first(row, "name"))
                        .withCreatedAt(reading.time(row, "created_at")));
    }

    /** Reads "agent_id=a&amp;user_id=u". */
    public static Scope scopeOf(String query) {
        ObjectNode parts = Json.object();
        for (String pair : query.split("&")) {
            String[] sides = pair.split("=", 2);
            if (sides.length == 2) {
                String escaped = sides[1].replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
                parts.put(sides[0], URLDecoder.decode(escaped, StandardCharsets.UTF_8));
            }
        }
        return Drafts.scope(parts);
    }

    private static Map<String, Scope> owners(Reading reading) {
        Map<String, Scope> owners = new HashMap<>();
        Map<Scope, Scope> shared = new HashMap<>();
        Consumer<Entry> join = entry -> owners.put(
                String.valueOf(entry.draft().sourceId()),
                shared.computeIfAbsent(entry.draft().scope(), scope -> scope));
        for (String name : List.of("get_all.json", "vector_store.db")) {
            reading.content().sibling(name).ifPresent(input -> {
                try (Content store = Content.of(input, true)) {
                    Stream.of(new Mem0Store(), new Mem0Qdrant(), new Mem0Json())
                            .filter(format -> format.matches(store))
                            .findFirst()
                            .ifPresent(
                                    format -> format.readEntries(store, reading.options(), join, ReadFaults.IGNORED));
                } catch (VaultException damaged) {
                    // That file reports its own faults when its turn comes.
                }
            });
        }
        return owners;
    }
}
