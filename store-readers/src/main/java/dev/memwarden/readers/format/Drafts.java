package dev.memwarden.readers.format;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.readers.input.JsonValues;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Steps that several formats take in making a draft. */
public final class Drafts {
    private Drafts() {}

    /** The scope in the fields that most systems use for it. */
    public static Scope scope(JsonNode record) {
        return new Scope(
                JsonValues.first(record, "app_id", "appId"),
                JsonValues.first(record, "tenant_id"),
                JsonValues.first(record, "user_id", "userId"),
                JsonValues.first(record, "agent_id", "agentId"),
                JsonValues.first(record, "run_id", "runId", "session_id"));
    }

    /** Adds the record's other fields as metadata, since any of them may name a person. */
    public static Draft withRest(Draft draft, JsonNode record, String... used) {
        Map<String, String> metadata = JsonValues.without(record, used);
        metadata.putAll(draft.metadata());
        return draft.withMetadata(metadata);
    }

    /** Something that an agent wrote down. A role tells whose words it was drawn from. */
    public static Draft note(String text, @Nullable String role) {
        return Draft.note(text).withRole(role).withOrigin(role == null ? Origin.AGENT : null);
    }
}
