package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.privacy.Decision;
import dev.memwarden.engine.privacy.search.SearchResult;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An erasure to carry out.
 *
 * @param decisions by memory id
 * @param request the id or reference of the request that it answers; null for the person's open one, or a new one
 * @param ground the legal ground; blank to take the request's
 */
public record Order(
        SearchResult preview,
        Map<String, Decision> decisions,
        @Nullable String request,
        String ground) {
    public Order {
        decisions = Map.copyOf(decisions);
    }

    /** Erases the certain matches. */
    public static Order of(SearchResult preview) {
        return new Order(preview, Map.of(), null, "");
    }

    public Order deciding(String memoryId, Decision decision) {
        Map<String, Decision> more = new HashMap<>(decisions);
        more.put(memoryId, decision);
        return new Order(preview, more, request, ground);
    }

    public Order answering(String value) {
        return new Order(preview, decisions, value, ground);
    }
}
