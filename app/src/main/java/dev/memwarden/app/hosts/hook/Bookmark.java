package dev.memwarden.app.hosts.hook;

import dev.memwarden.engine.text.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** How far a transcript has been recorded. It holds keyed digests and opaque ids, never text. */
final class Bookmark {
    private static final int VERSION = 1;
    private static final int MOST_KEPT = 32;

    /** Where the next line starts. */
    long offset;

    /** The digest of the project that it was last recorded in. */
    String project = "";

    /** Digests of the last turns that were read from the transcript. */
    final List<String> recent = new ArrayList<>();

    /** Digests of the turns that an event told of before the transcript had them. */
    final List<String> ahead = new ArrayList<>();

    /** The memories that prompts among those became, by digest. */
    final Map<String, String> heard = new HashMap<>();

    /** Ids of the tool calls whose results are not to be recorded. */
    final List<String> mutedCalls = new ArrayList<>();

    static Bookmark parse(String saved) {
        JsonNode json = Json.mapper().readTree(saved);
        Bookmark bookmark = new Bookmark();
        bookmark.offset = json.path("offset").asLong(0);
        bookmark.project = json.path("project").asString("");
        json.path("recent").forEach(digest -> bookmark.recent.add(digest.asString()));
        json.path("ahead").forEach(digest -> bookmark.ahead.add(digest.asString()));
        json.path("mutedCalls").forEach(id -> bookmark.mutedCalls.add(id.asString()));
        json.path("heard").forEachEntry((digest, id) -> bookmark.heard.put(digest, id.asString()));
        return bookmark;
    }

    String format() {
        ObjectNode json =
                Json.object().put("version", VERSION).put("offset", offset).put("project", project);
        newest(recent).forEach(json.putArray("recent")::add);
        newest(ahead).forEach(json.putArray("ahead")::add);
        mutedCalls.forEach(json.putArray("mutedCalls")::add);
        ObjectNode ids = json.putObject("heard");
        newest(ahead).stream().filter(heard::containsKey).forEach(digest -> ids.put(digest, heard.get(digest)));
        return Json.mapper().writeValueAsString(json);
    }

    private static List<String> newest(List<String> items) {
        return items.subList(Math.max(0, items.size() - MOST_KEPT), items.size());
    }
}
