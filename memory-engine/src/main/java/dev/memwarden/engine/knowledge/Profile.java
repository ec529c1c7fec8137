package dev.memwarden.engine.knowledge;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The lasting attributes of one person or thing. */
public record Profile(Entity subject, List<Triple> triples) {
    /** The values by relation, such as {@code lives_in} to Berlin, with the keys in alphabetical order. */
    public SortedMap<String, List<String>> values() {
        return triples.stream()
                .collect(Collectors.groupingBy(
                        Triple::relation,
                        TreeMap::new,
                        Collectors.mapping(triple -> triple.object().name(), Collectors.toList())));
    }
}
