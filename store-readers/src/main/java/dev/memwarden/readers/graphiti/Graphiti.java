package dev.memwarden.readers.graphiti;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Drafts;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonValues;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Saved replies of Graphiti's or Zep's API: facts, nodes and episodes. */
public final class Graphiti extends Format {
    private static final Set<String> LISTS = Set.of("facts", "edges", "nodes", "episodes");

    public Graphiti() {
        super("graphiti", "Graphiti facts, nodes or episodes");
    }

    @Override
    public Erasing erasing() {
        return Erasing.EXPORT;
    }

    @Override
    public boolean matches(Content content) {
        return content.anyJson(
                root -> LISTS.stream().anyMatch(list -> root.path(list).path(0).has("uuid"))
                        || (root.has("uuid") && (root.has("group_id") || root.has("source_node_uuid"))));
    }

    @Override
    public void read(Reading reading) {
        reading.sink().partial("A saved Graphiti reply lists the best matches of one search, never the whole store.");
        // A fact that stands alone has a list of episodes too, but of ids.
        Set<String> lists = reading.json().outline().has("uuid") ? Set.of() : LISTS;
        reading.eachJson(lists, item -> reading.emit(item.place(), () -> draft(reading, item.value())));
    }

    private static Draft draft(Reading reading, JsonNode record) {
        String text = JsonValues.text(record, "fact", "summary", "content", "name");
        boolean over = JsonValues.first(record, "expired_at") != null || reading.isPast(record, "invalid_at");
        Draft draft = record.has("content") ? Draft.of(Tier.EPISODIC, Kinds.EPISODE, text) : Drafts.note(text, null);
        return Drafts.withRest(
                        draft,
                        record,
                        "uuid",
                        "group_id",
                        "fact",
                        "summary",
                        "content",
                        "valid_at",
                        "created_at",
                        "fact_embedding",
                        "name_embedding")
                .withSourceId(JsonValues.first(record, "uuid"))
                .withScope(Scope.ofUser(JsonValues.first(record, "group_id")))
                .withCreatedAt(reading.time(record, "valid_at", "created_at"))
                .withLifecycle(over ? Status.SUPERSEDED : Status.ACTIVE);
    }
}
