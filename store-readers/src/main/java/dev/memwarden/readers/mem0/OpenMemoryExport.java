package dev.memwarden.readers.mem0;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Drafts;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonValues;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The memories.json of OpenMemory's export. */
public final class OpenMemoryExport extends Format {
    public OpenMemoryExport() {
        super("openmemory", "OpenMemory export");
    }

    @Override
    public Erasing erasing() {
        return Erasing.EXPORT;
    }

    @Override
    public boolean matches(Content content) {
        return content.anyJson(
                root -> root.has("export_meta") || (root.has("apps") && root.has("memories") && root.has("user")));
    }

    @Override
    public void read(Reading reading) {
        JsonNode user = reading.json().outline().path("user");
        Map<String, String> names = new HashMap<>();
        reading.json()
                .each(
                        Set.of("apps", "categories"),
                        item -> names.put(JsonValues.text(item.value(), "id"), JsonValues.text(item.value(), "name")),
                        ReadFaults.IGNORED);
        reading.eachJson(
                Set.of("memories"),
                item -> reading.emit(item.place(), () -> memory(reading, item.value(), user, names)));
    }

    private static Draft memory(Reading reading, JsonNode memory, JsonNode user, Map<String, String> names) {
        Draft draft = Drafts.note(JsonValues.text(memory, "content"), null)
                .withSourceId(JsonValues.first(memory, "id"))
                .withScope(Scope.ofUser(JsonValues.first(user, "user_id"))
                        .withAgent(names.get(JsonValues.text(memory, "app_id"))))
                .withCreatedAt(reading.time(memory, "created_at"))
                .withLifecycle(
                        switch (JsonValues.text(memory, "state")) {
                            case "deleted" -> Status.DELETED;
                            case "paused", "archived" -> Status.ARCHIVED;
                            default -> Status.ACTIVE;
                        });
        draft = Messages.with(draft, "user_name", JsonValues.text(user, "name"));
        draft = Messages.with(draft, "user_email", JsonValues.text(user, "email"));
        draft = Messages.with(
                draft,
                "categories",
                Messages.joined(memory.path("category_ids")
                        .valueStream()
                        .map(id -> names.getOrDefault(JsonValues.text(id), ""))));
        return Drafts.withRest(draft, memory, "id", "content", "user_id", "app_id", "created_at", "category_ids");
    }
}
