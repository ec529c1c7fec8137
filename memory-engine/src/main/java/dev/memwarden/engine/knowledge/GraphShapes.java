package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.text.Texts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Algorithms over a list of triples, read as an undirected graph. */
final class GraphShapes {
    private static final int MAX_ROUNDS = 20;
    private static final int SUMMARY_LENGTH = 500;

    private final Map<String, List<Triple>> edges = new LinkedHashMap<>();
    private final Map<String, Entity> entities = new LinkedHashMap<>();
    private final List<Triple> triples;

    GraphShapes(List<Triple> triples) {
        this.triples = triples;
        for (Triple triple : triples) {
            for (Entity end : List.of(triple.subject(), triple.object())) {
                entities.putIfAbsent(end.key(), end);
                edges.computeIfAbsent(end.key(), key -> new ArrayList<>()).add(triple);
            }
        }
    }

    /** The best connected first. */
    List<Entity> entities() {
        return entities.values().stream()
                .sorted(Comparator.comparingInt(entity -> -edgesOf(entity.key()).size()))
                .toList();
    }

    /** A shortest chain of facts between two entities; empty if there is none. */
    List<Triple> path(String from, String to) {
        Map<String, Triple> reachedBy = new HashMap<>();
        Deque<String> pending = new ArrayDeque<>(List.of(from));
        while (!pending.isEmpty() && !reachedBy.containsKey(to)) {
            String key = pending.remove();
            for (Triple triple : edgesOf(key)) {
                String next = otherEnd(triple, key);
                if (!next.equals(from) && reachedBy.putIfAbsent(next, triple) == null) {
                    pending.add(next);
                }
            }
        }
        Deque<Triple> path = new ArrayDeque<>();
        String key = to;
        for (Triple step = reachedBy.get(key); step != null; step = reachedBy.get(key)) {
            path.addFirst(step);
            key = otherEnd(step, key);
        }
        return List.copyOf(path);
    }

    /** The largest first. A fact belongs to its subject's community. */
    List<Community> communities(Summariser summariser) {
        Map<String, String> labels = modularLabels();
        Map<String, List<Entity>> members = entities().stream()
                .collect(Collectors.groupingBy(
                        entity -> labels.getOrDefault(entity.key(), ""), LinkedHashMap::new, Collectors.toList()));
        Map<String, List<Triple>> facts = triples.stream()
                .collect(Collectors.groupingBy(
                        triple -> labels.getOrDefault(triple.subject().key(), "")));
        List<Community> communities = new ArrayList<>();
        members.forEach((label, group) -> {
            List<Triple> inside = facts.getOrDefault(label, List.of());
            if (!inside.isEmpty()) {
                List<Summariser.Passage> passages = inside.stream()
                        .map(triple ->
                                new Summariser.Passage(null, triple.fact().text()))
                        .toList();
                String summary = summariser.summarise(Summariser.Purpose.COMMUNITY, passages, SUMMARY_LENGTH);
                communities.add(new Community(group, Texts.head(summary, SUMMARY_LENGTH), inside));
            }
        });
        communities.sort(
                Comparator.comparingInt(community -> -community.members().size()));
        return communities;
    }

    /** Pairs that may be one: a name and a longer one that starts with it, and "the user's sister" and her name. */
    List<List<Entity>> lookAlikes() {
        NavigableMap<String, Entity> names = new TreeMap<>(entities);
        names.values()
                .removeIf(entity -> !Character.isUpperCase(entity.name().charAt(0))
                        || entity.key().contains("'s "));
        List<List<Entity>> pairs = new ArrayList<>();
        names.forEach((key, entity) ->
                names.subMap(key + " ", key + "!").values().forEach(longer -> pairs.add(List.of(entity, longer))));
        for (Triple triple : triples) {
            Entity unnamed = entities.get(triple.subject().key() + "'s " + triple.label());
            if (unnamed != null && !unnamed.key().equals(triple.object().key())) {
                pairs.add(List.of(unnamed, triple.object()));
            }
        }
        return pairs;
    }

    /** The first phase of the Louvain method: each entity joins the neighbours with which modularity gains most. */
    private Map<String, String> modularLabels() {
        Map<String, String> labels = new HashMap<>();
        Map<String, Integer> degreeSums = new HashMap<>();
        edges.forEach((key, around) -> {
            labels.put(key, key);
            degreeSums.put(key, around.size());
        });
        List<Entity> leavesFirst = new ArrayList<>(entities());
        Collections.reverse(leavesFirst);
        boolean moved = true;
        for (int round = 0; moved && round < MAX_ROUNDS; round++) {
            moved = false;
            for (Entity entity : leavesFirst) {
                moved |= move(entity.key(), labels, degreeSums);
            }
        }
        return labels;
    }

    private boolean move(String key, Map<String, String> labels, Map<String, Integer> degreeSums) {
        String own = labels.getOrDefault(key, key);
        int degree = edgesOf(key).size();
        degreeSums.merge(own, -degree, Integer::sum);
        Map<String, Integer> ties = new LinkedHashMap<>(Map.of(own, 0));
        edgesOf(key).forEach(triple -> ties.merge(labels.getOrDefault(otherEnd(triple, key), own), 1, Integer::sum));
        String best = Collections.max(
                        ties.entrySet(),
                        Comparator.comparingDouble(tie -> tie.getValue()
                                - degreeSums.getOrDefault(tie.getKey(), 0) * degree / (2.0 * triples.size())))
                .getKey();
        degreeSums.merge(best, degree, Integer::sum);
        labels.put(key, best);
        return !best.equals(own);
    }

    private List<Triple> edgesOf(String key) {
        return edges.getOrDefault(key, List.of());
    }

    private static String otherEnd(Triple triple, String key) {
        return triple.subject().key().equals(key)
                ? triple.object().key()
                : triple.subject().key();
    }
}
