package dev.memwarden.readers.chroma;

import dev.memwarden.engine.Status;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.format.Payloads;
import dev.memwarden.readers.input.JsonValues;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Replays Chroma's queue, one document at a time, for the texts that are no longer or not yet among the documents. */
final class WriteQueue {
    static final String DELETE = "3";

    /** What a document was, up to and including that write. */
    record Version(
            String collection,
            String sourceId,
            ObjectNode fields,
            Status status,
            JsonNode write,
            String place,
            List<String> locator) {}

    private record Write(long position, long row) {}

    private final ChromaTables tables;
    private final ReadFaults faults;

    WriteQueue(ChromaTables tables, ReadFaults faults) {
        this.tables = tables;
        this.faults = faults;
    }

    void eachVersion(Consumer<Version> visitor) {
        if (!tables.database().has(Chroma.QUEUE, "seq_id", "operation", "topic", "id", "metadata")) {
            return;
        }
        tables.database()
                .each(
                        """
                SELECT topic, id, json_group_array(json_array(seq_id, number)) AS writes
                FROM (SELECT topic, id, seq_id, row_number() OVER (ORDER BY seq_id) AS number FROM embeddings_queue)
                GROUP BY topic, id ORDER BY min(seq_id)""",
                        document -> new Replay(
                                        tables.collectionOfTopic(JsonValues.text(document, "topic")),
                                        JsonValues.text(document, "id"),
                                        visitor)
                                .run(JsonValues.parsed(document.path("writes"))
                                        .valueStream()
                                        .map(write -> new Write(
                                                write.path(0).asLong(0),
                                                write.path(1).asLong(0)))
                                        .sorted(Comparator.comparingLong(Write::position))
                                        .toList()));
    }

    /** The writes to one document. */
    private final class Replay {
        private final String collection;
        private final String id;
        private final Consumer<Version> visitor;
        private final Optional<ObjectNode> live;
        private ObjectNode fields = Json.object();
        private JsonNode opening = Json.object();
        private Write first = new Write(0, 0);
        private long last;

        Replay(String collection, String id, Consumer<Version> visitor) {
            this.collection = collection;
            this.id = id;
            this.visitor = visitor;
            this.live = tables.rowOf(collection, id).map(tables::fields);
        }

        void run(List<Write> writes) {
            for (Write write : writes) {
                JsonNode row = tables.database()
                        .list(
                                "SELECT operation, created_at, metadata FROM embeddings_queue WHERE seq_id = ?",
                                write.position)
                        .get(0);
                if (JsonValues.text(row, "operation").equals(DELETE)) {
                    end(Status.DELETED, live.isEmpty() && write.equals(writes.get(writes.size() - 1)));
                    fields = Json.object();
                } else {
                    apply(write, row);
                }
            }
            boolean pending = tables.isPending(collection, last);
            if (live.isEmpty()) {
                end(pending ? Status.ACTIVE : Status.DELETED, true);
            } else if (Payloads.text(fields).equals(Payloads.text(live.get()))) {
                faults.skip("queued copy of a document");
            } else {
                end(pending ? Status.ACTIVE : Status.SUPERSEDED, false);
            }
        }

        private void apply(Write write, JsonNode row) {
            ObjectNode next = fields.deepCopy();
            if (JsonValues.parsed(row.path("metadata")) instanceof ObjectNode changes) {
                next.setAll(changes);
            }
            if (!Payloads.text(next).equals(Payloads.text(fields))) {
                end(Status.SUPERSEDED, false);
                first = write;
                opening = row;
            }
            fields = next;
            last = write.position;
        }

        /** The final version keeps the document's id, so that a sync sees a deletion for what it is. */
        private void end(Status status, boolean isFinal) {
            boolean onlyMetadata = live.isPresent() && !Payloads.hasTextField(fields);
            if (Payloads.text(fields).isBlank() || onlyMetadata) {
                return;
            }
            // The write that named its owner may have been trimmed from the queue.
            ObjectNode whole = live.filter(any -> status != Status.DELETED)
                    .map(now -> now.deepCopy().retain(Payloads.OWNERS))
                    .orElseGet(Json::object)
                    .setAll(fields);
            List<String> locator = isFinal
                    ? List.of(Chroma.LIVE, collection, id)
                    : List.of(Chroma.QUEUE, collection, id, String.valueOf(first.position), String.valueOf(last));
            visitor.accept(new Version(
                    collection,
                    isFinal ? id : id + "#" + first.position,
                    whole,
                    status,
                    opening,
                    "table " + Chroma.QUEUE + ", row " + first.row,
                    locator));
        }
    }
}
