package dev.memwarden.readers.mem0;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Status;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Drafts;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.table.Tables;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What Mem0's get_all returns, in Python's or Node's spelling, or a page from its hosted service. */
public final class Mem0Json extends Format {
    private static final int DEFAULT_PAGE = 20;

    public Mem0Json() {
        super("mem0", "Mem0 export");
    }

    @Override
    public Erasing erasing() {
        return Erasing.EXPORT;
    }

    @Override
    public boolean matches(Content content) {
        return content.anyJson(record -> record.path("results").valueStream().anyMatch(item -> item.has("memory"))
                || (record.path("results").isArray()
                        && record.path("results").isEmpty()
                        && !Tables.hasPlainText(record))
                || (record.has("memory")
                        && !record.has("timestamp")
                        && !record.has("content")
                        && Stream.of("hash", "run_id", "categories", "updated_at", "createdAt")
                                .anyMatch(record::has)));
    }

    @Override
    public void read(Reading reading) {
        long[] count = {0};
        reading.eachJson(Set.of("results"), item -> {
            count[0]++;
            reading.emit(item.place(), () -> memory(reading, item.value(), JsonValues.first(item.value(), "id")));
        });
        JsonNode page = reading.json().outline();
        if (JsonValues.first(page, "next") != null || page.path("count").asLong(0) > count[0]) {
            reading.sink().partial("This is one page of a longer list. Export the other pages too.");
        } else if (count[0] == DEFAULT_PAGE) {
            reading.sink()
                    .partial(
                            "There are exactly 20 memories, which is get_all's default limit, so the export is probably partial.");
        }
    }

    /** An item of get_all, or a store's payload. */
    static Draft memory(Reading reading, JsonNode item, @Nullable String id) {
        Draft draft = Drafts.note(
                        JsonValues.text(item, "memory", "data"),
                        JsonValues.first(item, "role", "attributed_to", "attributedTo"))
                .withSourceId(id)
                .withScope(Drafts.scope(item))
                .withSpeaker(JsonValues.first(item, "actor_id", "actorId"))
                .withCreatedAt(reading.time(item, "created_at", "createdAt"))
                .withLifecycle(reading.isPast(item, "expiration_date") ? Status.DELETED : Status.ACTIVE);
        return Drafts.withRest(
                draft,
                item,
                "id",
                "memory",
                "data",
                "hash",
                "textLemmatized",
                "text_lemmatized",
                "role",
                "attributed_to",
                "attributedTo",
                "app_id",
                "user_id",
                "userId",
                "agent_id",
                "agentId",
                "run_id",
                "runId",
                "actor_id",
                "actorId",
                "created_at",
                "createdAt");
    }
}
