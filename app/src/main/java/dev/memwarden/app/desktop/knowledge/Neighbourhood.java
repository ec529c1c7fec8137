package dev.memwarden.app.desktop.knowledge;

import dev.memwarden.engine.knowledge.Entity;
import dev.memwarden.engine.knowledge.Triple;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The part of a graph that is on screen, laid out as a tree around its centre: each branch gets a wedge in proportion
 * to its leaves, so that an entity's neighbours stay together.
 *
 * @param hidden how many facts of the opened entities did not fit
 */
record Neighbourhood(Map<Entity, Place> places, List<Triple> edges, int hidden) {
    /** A position around the centre, in pixels at full size. */
    record Place(double x, double y) {}

    private static final int EDGES_A_STEP = 14;
    private static final double RING = 190;
    private static final double ARC_A_LEAF = 62;
    private static final double WIDENING = 1.45;

    /**
     * The facts of each opened entity that can be reached from the centre.
     *
     * @param opened how many times each entity's key was expanded; each time shows more of its facts
     */
    static Neighbourhood of(List<Triple> triples, Entity centre, Map<String, Integer> opened) {
        Map<String, List<Entity>> children = new HashMap<>();
        Set<String> placed = new HashSet<>(Set.of(centre.key()));
        Set<Triple> edges = new LinkedHashSet<>();
        Set<Triple> candidates = new HashSet<>();
        Deque<Entity> pending = new ArrayDeque<>(List.of(centre));
        while (!pending.isEmpty()) {
            String key = pending.remove().key();
            List<Triple> own = opened.containsKey(key) ? touching(triples, key) : List.of();
            candidates.addAll(own);
            for (Triple triple : own.stream()
                    .limit((long) EDGES_A_STEP * opened.getOrDefault(key, 0))
                    .toList()) {
                edges.add(triple);
                Entity other = triple.subject().key().equals(key) ? triple.object() : triple.subject();
                if (placed.add(other.key())) {
                    children.computeIfAbsent(key, any -> new ArrayList<>()).add(other);
                    pending.add(other);
                }
            }
        }
        Map<Entity, Place> places = new LinkedHashMap<>();
        double firstRing =
                Math.max(RING, children.getOrDefault(centre.key(), List.of()).size() * ARC_A_LEAF / (2 * Math.PI));
        new Tree(children, places, firstRing).place(centre, 0, -Math.PI / 2, 2 * Math.PI);
        return new Neighbourhood(places, List.copyOf(edges), candidates.size() - edges.size());
    }

    /** Lasting attributes before events. */
    static List<Triple> touching(List<Triple> triples, String key) {
        return triples.stream()
                .filter(triple -> triple.subject().key().equals(key)
                        != triple.object().key().equals(key))
                .sorted(Comparator.comparing(Triple::isEvent))
                .toList();
    }

    private record Tree(Map<String, List<Entity>> children, Map<Entity, Place> places, double firstRing) {
        void place(Entity entity, int depth, double start, double wedge) {
            double radius = depth == 0 ? 0 : firstRing + (depth - 1) * RING * 0.8;
            double angle = start + wedge / 2;
            places.put(entity, new Place(WIDENING * radius * Math.cos(angle), radius * Math.sin(angle)));
            double next = start;
            for (Entity child : childrenOf(entity)) {
                double share = wedge * leaves(child) / leaves(entity);
                place(child, depth + 1, next, share);
                next += share;
            }
        }

        private int leaves(Entity entity) {
            return Math.max(
                    1, childrenOf(entity).stream().mapToInt(this::leaves).sum());
        }

        private List<Entity> childrenOf(Entity entity) {
            return children.getOrDefault(entity.key(), List.of());
        }
    }
}
