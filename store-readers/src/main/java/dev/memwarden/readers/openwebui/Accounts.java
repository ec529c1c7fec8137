package dev.memwarden.readers.openwebui;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.connector.Leftovers;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.sqlite.StoreRows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Open WebUI's users. Only their names and addresses are read, never their passwords or keys. */
final class Accounts {
    private static final List<String> OWNED = List.of("chat", "memory", "note", "file", "message");

    private final ForeignDatabase database;
    private final Map<String, JsonNode> users = new HashMap<>();

    Accounts(ForeignDatabase database) {
        this.database = database;
        if (database.has("user", "id", "name", "email")) {
            database.each(
                    "SELECT id, name, email" + (database.has("user", "role") ? ", role" : "") + " FROM user",
                    user -> users.put(JsonValues.text(user, "id"), user));
        }
    }

    /** With the account's name and address, so that a search by either finds all that is in it. */
    Draft signed(Draft draft) {
        JsonNode user = users.getOrDefault(draft.scope().user(), Json.object());
        Draft signed = Messages.with(
                Messages.with(draft, "user_name", JsonValues.text(user, "name")),
                "user_email",
                JsonValues.text(user, "email"));
        return "user".equals(draft.role()) ? signed.withSpeaker(JsonValues.first(user, "name")) : signed;
    }

    /** An erased person's account goes once it is empty. An administrator's stays, or nobody might get in again. */
    void delete(StoreRows rows, Leftovers leftovers) {
        users.forEach((id, user) -> {
            if (Stream.of("id", "email", "name").noneMatch(field -> leftovers.names(JsonValues.text(user, field)))) {
                return;
            }
            if (JsonValues.text(user, "role").equals("admin")) {
                rows.afterCommit(
                        () -> List.of(
                                "An administrator's account. Make someone else the administrator, and delete it in Open WebUI under Admin Panel, Users."));
                return;
            }
            // A chat with no messages was never a record.
            rows.delete(
                    OpenWebUi.CHAT,
                    "id",
                    rows.values(OpenWebUi.CHAT, "id", "user_id", List.of(id)).stream()
                            .filter(chat -> Chat.isEmpty(database, chat))
                            .toList());
            if (OWNED.stream()
                    .allMatch(table ->
                            rows.values(table, "id", "user_id", List.of(id)).isEmpty())) {
                rows.delete("user", "id", List.of(id));
            }
        });
    }
}
