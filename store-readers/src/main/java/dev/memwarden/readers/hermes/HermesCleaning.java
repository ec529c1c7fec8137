package dev.memwarden.readers.hermes;

import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.readers.input.JsonTrees;
import dev.memwarden.readers.sqlite.Blanks;
import dev.memwarden.readers.sqlite.StoreRows;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Erases in Hermes' state.db. A tool's call and its result are blanked, since no model takes one without the other. */
final class HermesCleaning {
    private static final String MESSAGES = "messages";
    private static final String SESSIONS = "sessions";
    private static final List<String> SIDE_TEXTS = List.of(
            "reasoning",
            "reasoning_content",
            "reasoning_details",
            "codex_reasoning_items",
            "codex_message_items",
            "api_content",
            "display_metadata");

    private final StoreRows rows;

    HermesCleaning(StoreRows rows) {
        this.rows = rows;
    }

    void remove(List<List<String>> locators) {
        List<String> messages = in(MESSAGES, locators);
        List<String> sessions = rows.values(MESSAGES, "session_id", StoreRows.ROWID, messages);
        Map<Boolean, List<String>> paired = messages.stream().collect(Collectors.partitioningBy(this::isCallOrResult));
        overwrite(paired.getOrDefault(true, List.of()), Mention.REDACTED);
        rows.delete(MESSAGES, StoreRows.ROWID, paired.getOrDefault(false, List.of()));
        if (rows.database().has(SESSIONS, "message_count")) {
            String active = rows.database().has(MESSAGES, "active") ? " AND active" : "";
            Set.copyOf(sessions)
                    .forEach(session -> rows.database()
                            .execute(
                                    "UPDATE sessions SET message_count = (SELECT count(*) FROM messages WHERE session_id = ?1"
                                            + active + ") WHERE id = ?1",
                                    session));
        }
        // Hermes builds a prompt afresh for a session that has none.
        rows.set(SESSIONS, "system_prompt", null, StoreRows.ROWID, in(SESSIONS, locators));
        List<String> prompts = in("system_prompts", locators);
        rows.set(
                SESSIONS,
                "system_prompt_hash",
                null,
                "system_prompt_hash",
                rows.values("system_prompts", "hash", StoreRows.ROWID, prompts));
        rows.delete("system_prompts", StoreRows.ROWID, prompts);
    }

    void removeSessions(Set<String> sessions) {
        Set<String> keys = new HashSet<>(rows.values(SESSIONS, "session_key", "id", sessions));
        rows.set(SESSIONS, "parent_session_id", null, "parent_session_id", sessions);
        rows.delete(SESSIONS, "id", sessions);
        rows.values(SESSIONS, "session_key", "session_key", keys).forEach(keys::remove);
        rows.delete("gateway_routing", "session_key", keys);
    }

    private boolean isCallOrResult(String message) {
        return rows.values(MESSAGES, "role", StoreRows.ROWID, List.of(message)).contains("tool")
                || rows.values(MESSAGES, "tool_calls", StoreRows.ROWID, List.of(message)).stream()
                        .anyMatch(calls -> !JsonTrees.parseOrMissing(calls).isEmpty());
    }

    void overwrite(List<String> messages, String text) {
        rows.edit(MESSAGES, "tool_calls", StoreRows.ROWID, messages, Blanks::of);
        SIDE_TEXTS.forEach(column -> rows.set(MESSAGES, column, null, StoreRows.ROWID, messages));
        rows.set(MESSAGES, "content", text, StoreRows.ROWID, messages);
    }

    private static List<String> in(String table, List<List<String>> locators) {
        return locators.stream()
                .filter(locator -> locator.get(0).equals(table))
                .map(locator -> locator.get(1))
                .toList();
    }
}
