package dev.memwarden.readers.format;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what a retry or an edit left behind in a conversation whose messages name only their parents. */
public final class Branches {
    /** Past this many messages the tree is not held, and nothing is known to be abandoned. */
    static final int MAX_MESSAGES = 200_000;

    private record Node(String parent, @Nullable String turn) {}

    private final Map<String, Node> nodes = new HashMap<>();
    private final List<String> order = new ArrayList<>();

    /**
     * Adds the next message, in the order in which they were written.
     *
     * @param turn messages with the same parent and turn are rivals; null for one that replaces nothing
     */
    public void add(String id, String parent, @Nullable String turn) {
        if (!id.isEmpty() && nodes.putIfAbsent(id, new Node(parent, parent.isEmpty() ? null : turn)) == null) {
            order.add(id);
        }
    }

    public boolean isTooLarge() {
        return order.size() > MAX_MESSAGES;
    }

    /** Of rivals, the one that leads to the current message is kept or, failing that, the one continued last. */
    public Set<String> abandoned(String current) {
        if (isTooLarge() || nodes.values().stream().noneMatch(node -> nodes.containsKey(node.parent))) {
            return Set.of();
        }
        Set<String> visited = new HashSet<>();
        Set<Node> taken = new HashSet<>();
        Deque<String> lost = new ArrayDeque<>();
        for (int at = order.size(); at >= 0; at--) {
            String id = at == order.size() ? current : order.get(at);
            for (Node node; (node = nodes.get(id)) != null && visited.add(id); id = node.parent) {
                if (node.turn != null && !taken.add(node)) {
                    lost.add(id);
                }
            }
        }
        return withDescendants(lost);
    }

    private Set<String> withDescendants(Deque<String> open) {
        Map<String, List<String>> children = new HashMap<>();
        nodes.forEach((id, node) ->
                children.computeIfAbsent(node.parent, any -> new ArrayList<>()).add(id));
        Set<String> all = new HashSet<>();
        for (String id; (id = open.poll()) != null; ) {
            if (all.add(id)) {
                open.addAll(children.getOrDefault(id, List.of()));
            }
        }
        return all;
    }
}
