package dev.memwarden.readers.openwebui;

import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.sqlite.StoreRows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Erases messages from every copy of their chat. A message keeps its place in the tree, so that the chat still opens. */
final class ChatCleaning {
    private static final Set<String> KEPT = Set.of(
            "id", "parentId", "childrenIds", "role", "timestamp", "model", "models", "modelName", "modelIdx", "done");
    private static final List<String> SIDE_COLUMNS =
            List.of("embeds", "meta", "status_history", "error", "context_summary");
    private static final String MESSAGES = "chat_message";

    private final StoreRows rows;

    /** A rating keeps a snapshot of its chat. */
    private final Map<String, List<String>> ratings = new HashMap<>();

    ChatCleaning(StoreRows rows) {
        this.rows = rows;
        if (rows.database().has("feedback", "id", "meta")) {
            rows.database()
                    .each(
                            "SELECT id, meta FROM feedback",
                            rating -> ratings.computeIfAbsent(
                                            JsonValues.text(JsonValues.parsed(rating.path("meta")), "chat_id"),
                                            any -> new ArrayList<>())
                                    .add(JsonValues.text(rating, "id")));
        }
    }

    /** A message of which a text is kept, by its locator, gets that in place of the blank. */
    void blank(List<List<String>> locators, Map<List<String>, String> kept) {
        locators.stream()
                .collect(Collectors.groupingBy(locator -> locator.get(1)))
                .forEach((chat, own) -> {
                    Set<String> stripped =
                            own.stream().map(locator -> locator.get(2)).collect(Collectors.toSet());
                    Set<String> blanked = own.stream()
                            .filter(locator -> locator.size() == 3)
                            .map(locator -> locator.get(2))
                            .collect(Collectors.toSet());
                    UnaryOperator<String> rest =
                            id -> kept.getOrDefault(List.of(OpenWebUi.CHAT, chat, id), Mention.REDACTED);
                    Consumer<JsonNode> change = document -> Chat.eachIn(document, (id, message) -> {
                        if (blanked.contains(id)) {
                            message.retain(KEPT).put("content", rest.apply(id));
                        } else if (stripped.contains(id)) {
                            String said = Chat.text(message);
                            message.remove(Chat.ATTACHED).put("content", said);
                        }
                    });
                    rows.edit(OpenWebUi.CHAT, OpenWebUi.CHAT, "id", List.of(chat), change);
                    rows.edit(OpenWebUi.CHAT, OpenWebUi.CHAT, "user_id", List.of(Chat.SHARED + chat), change);
                    rows.edit("shared_chat", OpenWebUi.CHAT, "chat_id", List.of(chat), change);
                    rows.edit(
                            "feedback",
                            "snapshot",
                            "id",
                            ratings.getOrDefault(chat, List.of()),
                            snapshot -> snapshot.findValues("chat").stream()
                                    .flatMap(outer -> Stream.of(outer, outer.path("chat")))
                                    .forEach(change));
                    rows.set(OpenWebUi.CHAT, "summary", null, "id", List.of(chat));
                    Chat.ATTACHED.forEach(column -> rows.set(MESSAGES, column, null, "id", rowsOf(chat, stripped)));
                    SIDE_COLUMNS.forEach(column -> rows.set(MESSAGES, column, null, "id", rowsOf(chat, blanked)));
                    for (String row : rowsOf(chat, blanked)) {
                        rows.set(
                                MESSAGES,
                                "content",
                                Json.mapper().writeValueAsString(rest.apply(messageOf(chat, row))),
                                "id",
                                List.of(row));
                    }
                });
    }

    void delete(Set<String> chats) {
        rows.delete(OpenWebUi.CHAT, "id", chats);
        rows.delete(
                OpenWebUi.CHAT,
                "user_id",
                chats.stream().map(chat -> Chat.SHARED + chat).toList());
        rows.delete("shared_chat", "chat_id", chats);
        rows.delete(
                "feedback",
                "id",
                chats.stream()
                        .flatMap(chat -> ratings.getOrDefault(chat, List.of()).stream())
                        .toList());
    }

    private List<String> rowsOf(String chat, Set<String> messages) {
        return rows.values(MESSAGES, "id", "chat_id", List.of(chat)).stream()
                .filter(id -> messages.contains(messageOf(chat, id)))
                .toList();
    }

    private static String messageOf(String chat, String row) {
        return row.startsWith(chat + "-") ? row.substring(chat.length() + 1) : row;
    }
}
