package dev.memwarden.engine.sources;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.connector.Connectors;
import dev.memwarden.engine.store.Sql;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Carries a redaction to a source. What was kept of a memory takes the original's place as the holder of its record,
 * so that cleaning the source writes that text where it would otherwise remove the record.
 */
public final class Remainders {
    /** A source's record of a memory, with its keyed hashes in hexadecimal. */
    public record Holding(
            @JsonProperty("source") String source,
            @JsonProperty("key") String key,
            @JsonProperty("digest") String digest,
            @JsonProperty("stated") String stated,
            @JsonProperty("stored") boolean stored,
            @JsonProperty("firstRun") long firstRun,
            @JsonProperty("lastRun") long lastRun,
            @JsonProperty("place") String place) {}

    private record Rest(long memory, String text) {}

    private final String source;
    private final UnaryOperator<String> mask;
    private final Map<RecordHashes, Rest> rests = new HashMap<>();
    private final Set<List<String>> keptInVault = new HashSet<>();
    private final Map<Long, RecordHashes> written = new HashMap<>();

    /** @param mask what the masking policy makes of a text */
    Remainders(Sql sql, String source, UnaryOperator<String> mask) {
        this.source = source;
        this.mask = mask;
        sql.each(
                """
                SELECT r.key, r.digest, m.row, m.text FROM source_duty d
                CROSS JOIN source_record r ON r.source = d.source AND r.key = d.key AND r.digest = d.digest
                CROSS JOIN memory m ON m.row = r.memory
                WHERE d.source = ? AND d.settled IS NULL AND d.cause = 'erasure' AND NOT m.erasing""",
                row -> rests.put(
                        RecordHashes.of(row.getBytes(1), row.getBytes(2)), new Rest(row.getLong(3), row.getString(4))),
                source);
        sql.each("""
                SELECT session, source_id FROM memory m WHERE source = ? AND source_id IS NOT NULL AND NOT erasing
                AND NOT EXISTS (SELECT 1 FROM source_record r WHERE r.memory = m.row)""", row -> keptInVault.add(List.of(row.getString(1), row.getString(2))), source);
    }

    /** Read before the memory is removed. */
    public static List<Holding> holdingsOf(Sql sql, long memory) {
        List<Holding> holdings = new ArrayList<>();
        sql.each(
                """
                SELECT source, lower(hex(key)), lower(hex(digest)), stated, stored, first_run, r.last_run, place, format
                FROM source_record r JOIN source_part USING (source) WHERE memory = ? AND stated <> 'gone'""",
                row -> {
                    if (Connectors.installed().format(row.getString(9)).cutsRecords()) {
                        holdings.add(new Holding(
                                row.getString(1),
                                row.getString(2),
                                row.getString(3),
                                row.getString(4),
                                row.getBoolean(5),
                                row.getLong(6),
                                row.getLong(7),
                                row.getString(8)));
                    }
                },
                memory);
        return holdings;
    }

    public static void handOver(Sql sql, List<Holding> holdings, long memory) {
        for (Holding one : holdings) {
            RecordHashes marks = new RecordHashes(one.key, one.digest);
            sql.update(
                    """
                    INSERT OR IGNORE INTO source_record (memory, source, key, digest, stated, stored, first_run, last_run, place)
                    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                    memory,
                    one.source,
                    marks.keyBytes(),
                    marks.digestBytes(),
                    one.stated,
                    one.stored,
                    one.firstRun,
                    one.lastRun,
                    one.place);
        }
    }

    /** What is to stand in place of a record. The file keeps what the vault's policy masked in the lines that stay. */
    Optional<String> of(RecordHashes marks, String record) {
        Rest rest = rests.get(marks);
        if (rest == null || rest.text.equals(mask.apply(record))) {
            return Optional.empty();
        }
        Map<String, Deque<String>> originals = new HashMap<>();
        record.lines()
                .forEach(line -> originals
                        .computeIfAbsent(mask.apply(line), any -> new ArrayDeque<>())
                        .add(line));
        List<String> kept = rest.text.lines().toList();
        // Of lines that the mask made alike, nobody can tell which was the subject's.
        Map<String, Long> counts = kept.stream().collect(Collectors.groupingBy(line -> line, Collectors.counting()));
        counts.forEach((line, count) ->
                originals.computeIfPresent(line, (any, lines) -> lines.size() == count ? lines : null));
        return Optional.of(kept.stream()
                .map(line -> originals.containsKey(line) ? originals.get(line).remove() : line)
                .collect(Collectors.joining("\n")));
    }

    /** Whether the vault kept a part of the record, with or without taking over as its holder. */
    boolean keptPartOf(RecordHashes marks, Draft record) {
        return rests.containsKey(marks)
                || keptInVault.contains(List.of(record.scope().session(), String.valueOf(record.sourceId())));
    }

    /** Whether a record that was read is what was kept of another. */
    boolean isWritten(RecordHashes marks, String record) {
        String text = rests.isEmpty() ? "" : mask.apply(record);
        List<Map.Entry<RecordHashes, Rest>> same = rests.entrySet().stream()
                .filter(rest -> !rest.getKey().equals(marks)
                        && rest.getValue().text.strip().equals(text))
                .toList();
        // Two records may be left with the same words, and then the one that kept its id is the right one.
        same.forEach(rest -> written.merge(
                rest.getValue().memory,
                marks,
                (first, next) -> first.key().equals(rest.getKey().key()) ? first : next));
        return !same.isEmpty();
    }

    /** From now on the memories are known by the records that were written, so that a later erasure finds those. */
    void follow(Sql sql) {
        written.forEach((memory, marks) -> sql.update(
                "UPDATE source_record SET key = ?, digest = ? WHERE memory = ? AND source = ?",
                marks.keyBytes(),
                marks.digestBytes(),
                memory,
                source));
    }

    /** What was kept of a record that went whole stays in the vault alone, so that no sync takes it for deleted. */
    void releaseUnwritten(Sql sql) {
        rests.values().stream()
                .filter(rest -> !written.containsKey(rest.memory))
                .forEach(rest ->
                        sql.update("DELETE FROM source_record WHERE memory = ? AND source = ?", rest.memory, source));
    }
}
