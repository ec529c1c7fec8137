package dev.memwarden.readers.openclaw;

import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.Leftovers;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.input.JsonTrees;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.input.Limits;
import dev.memwarden.readers.input.Zstandard;
import dev.memwarden.readers.sqlite.Blanks;
import dev.memwarden.readers.sqlite.StoreRows;
import io.airlift.compress.zstd.ZstdCompressor;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The events of OpenClaw's transcripts, one to a row or many to an archive, each plain or compressed. */
final class StoredEvents {
    static final String EVENTS = "transcript_events";
    static final String ARCHIVES = "session_transcript_archives";

    private static final Set<String> EVENT_KEPT = Set.of(
            "type",
            "version",
            "cwd",
            "id",
            "parentId",
            "targetId",
            "fromId",
            "timestamp",
            "customType",
            "display",
            "firstKeptEntryId",
            "tokensBefore",
            "message",
            "content",
            "summary");
    private static final String BLOB = "archive_blob";
    private static final Set<String> KEPT = Set.of(
            "role",
            "timestamp",
            "toolCallId",
            "toolName",
            "isError",
            "api",
            "provider",
            "model",
            "usage",
            "stopReason",
            "content",
            "command",
            "output",
            "summary");

    private StoredEvents() {}

    /** Each event's JSON, or nothing if the row cannot be unpacked. */
    static Optional<List<String>> linesOf(JsonNode row) {
        JsonNode value = row.path(row.has(BLOB) ? BLOB : row.has("event_json") ? "event_json" : "event_zstd");
        Optional<String> text = value.isBinary() && Zstandard.starts(value.binaryValue())
                ? Zstandard.unpack(value.binaryValue(), Limits.RECORD_CHARS)
                        .map(bytes -> new String(bytes, StandardCharsets.UTF_8))
                : Optional.of(JsonValues.text(value));
        return text.map(all ->
                row.has(BLOB) ? all.lines().filter(line -> !line.isBlank()).toList() : List.of(all));
    }

    /** An event stays with its ids, since later ones name it as their parent. A locator ends with its line. */
    static void blank(StoreRows rows, List<Entry> records, Map<Entry, String> kept) {
        Map<List<String>, String> messages = new HashMap<>();
        records.stream()
                .filter(record -> record.locator().size() > 2)
                .collect(Collectors.groupingBy(
                        record -> record.locator().subList(0, 2),
                        Collectors.groupingBy(
                                record -> Integer.parseInt(record.locator().get(2)))))
                .forEach((key, own) -> {
                    JsonNode row = rows.database()
                            .list("SELECT * FROM " + key.get(0) + " WHERE rowid = ?", key.get(1))
                            .get(0);
                    List<String> lines = new ArrayList<>(linesOf(row).orElseThrow());
                    own.forEach((at, going) -> {
                        ObjectNode event = (ObjectNode) JsonTrees.parseOrMissing(lines.get(at));
                        String rest = Messages.joined(going.stream().map(record -> kept.getOrDefault(record, "")));
                        String text = rest.isEmpty() ? Mention.REDACTED : rest;
                        messages.put(List.of(JsonValues.text(row, "session_id"), JsonValues.text(event, "id")), text);
                        lines.set(
                                at,
                                cut(event, going, kept)
                                        .orElseGet(() -> blank(event, text).toString()));
                    });
                    if (key.get(0).equals(EVENTS)) {
                        saveEvent(rows, key.get(1), lines.get(0));
                    } else {
                        saveArchive(rows, key.get(1), row, lines);
                    }
                });
        blankIndex(rows, messages);
        rows.delete(
                "trajectory_runtime_events",
                "session_id",
                messages.keySet().stream().map(message -> message.get(0)).collect(Collectors.toSet()));
    }

    /** Stores them as plain JSON, in which the person can then be blanked. */
    static void unpackThoseNaming(StoreRows rows, Leftovers leftovers) {
        Map<String, String> naming = new HashMap<>();
        if (rows.database().has(EVENTS, "event_zstd")) {
            rows.database()
                    .each(
                            "SELECT rowid AS position, event_zstd FROM transcript_events WHERE event_zstd IS NOT NULL",
                            row -> linesOf(row)
                                    .map(lines -> lines.get(0))
                                    .filter(leftovers::names)
                                    .ifPresent(json -> naming.put(JsonValues.text(row, "position"), json)));
        }
        naming.forEach((row, json) -> saveEvent(rows, row, json));
    }

    /** The event with the kept texts in place of its records, if each has one and stands there word for word. */
    private static Optional<String> cut(ObjectNode event, List<Entry> going, Map<Entry, String> kept) {
        JsonNode copy = event.deepCopy();
        return going.stream()
                        .allMatch(record -> kept.containsKey(record)
                                && replace(copy, record.draft().text(), Objects.requireNonNull(kept.get(record))))
                ? Optional.of(copy.toString())
                : Optional.empty();
    }

    private static boolean replace(JsonNode value, String text, String rest) {
        boolean found = false;
        if (value instanceof ObjectNode object) {
            for (String field : List.copyOf(object.propertyNames())) {
                JsonNode inner = object.path(field);
                if (inner.isString() && inner.asString().contains(text)) {
                    object.put(field, inner.asString().replace(text, rest));
                    found = true;
                }
            }
        }
        for (JsonNode inner : value) {
            found |= replace(inner, text, rest);
        }
        return found;
    }

    private static ObjectNode blank(ObjectNode event, String text) {
        event.retain(EVENT_KEPT);
        ObjectNode holder = event.path("message") instanceof ObjectNode message ? message.retain(KEPT) : event;
        Stream.of("command", "output", "summary")
                .filter(holder::has)
                .forEach(field -> holder.put(field, Mention.REDACTED));
        if (!holder.has("content")) {
            Stream.of("output", "summary").filter(holder::has).limit(1).forEach(field -> holder.put(field, text));
        } else {
            ArrayNode content =
                    Json.array().add(Json.object().put("type", "text").put("text", text));
            holder.path("content")
                    .valueStream()
                    .filter(part -> part.has("id") && part.has("name"))
                    .forEach(call -> content.add(Blanks.of(
                            ((ObjectNode) call).retain("type", "id", "name").set("arguments", Json.object()))));
            holder.set("content", content);
        }
        return event;
    }

    /** What OpenClaw worked out from the old JSON is optional, and goes. */
    private static void saveEvent(StoreRows rows, String row, String json) {
        String cleared = Stream.of("event_zstd", "event_utf8_bytes", "navigation_json")
                .filter(column -> rows.database().has(EVENTS, column))
                .map(column -> ", " + column + " = NULL")
                .collect(Collectors.joining());
        rows.database()
                .execute("UPDATE transcript_events SET event_json = ?" + cleared + " WHERE rowid = ?", json, row);
    }

    private static void saveArchive(StoreRows rows, String key, JsonNode row, List<String> lines) {
        byte[] bytes = (String.join("\n", lines) + "\n").getBytes(StandardCharsets.UTF_8);
        if (JsonValues.text(row, "encoding").equals("zstd")) {
            ZstdCompressor compressor = new ZstdCompressor();
            byte[] packed = new byte[compressor.maxCompressedLength(bytes.length)];
            bytes = Arrays.copyOf(packed, compressor.compress(bytes, 0, bytes.length, packed, 0, packed.length));
        }
        rows.database().execute("UPDATE session_transcript_archives SET archive_blob = ? WHERE rowid = ?", bytes, key);
        rows.set(ARCHIVES, "archive_sha256", sha256(bytes), StoreRows.ROWID, List.of(key));
    }

    /** The index keeps its own copy of each message, by session and id. */
    private static void blankIndex(StoreRows rows, Map<List<String>, String> messages) {
        String index = "session_transcript_fts";
        messages.entrySet().stream()
                .collect(Collectors.groupingBy(
                        message -> List.of(message.getKey().get(0), message.getValue()),
                        Collectors.mapping(message -> message.getKey().get(1), Collectors.toList())))
                .forEach((sessionAndText, ids) -> {
                    Set<String> found = new HashSet<>(rows.values(index, StoreRows.ROWID, "message_id", ids));
                    found.retainAll(new HashSet<>(
                            rows.values(index, StoreRows.ROWID, "session_id", sessionAndText.subList(0, 1))));
                    rows.set(index, "text", sessionAndText.get(1), StoreRows.ROWID, found);
                });
    }

    private static String sha256(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
