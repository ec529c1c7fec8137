package dev.memwarden.engine.knowledge;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How what the agent knew differs between two dates.
 *
 * @param learned facts known on the later date only
 * @param ended facts known on the earlier date only
 * @param replaced facts whose place another has taken; they are in neither other list
 */
public record Changes(List<Triple> learned, List<Replacement> replaced, List<Triple> ended) {
    /** The old and the new value of one attribute. */
    public record Replacement(Triple before, Triple after) {}

    static Changes between(List<Triple> before, List<Triple> after) {
        List<Triple> learned = without(after, before);
        List<Triple> ended = new ArrayList<>();
        List<Replacement> replaced = new ArrayList<>();
        for (Triple old : without(before, after)) {
            Optional<Triple> successor = learned.stream()
                    .filter(next -> (Relations.isExclusive(old.relation()) || Quantity.countTheSame(old, next))
                            && next.relation().equals(old.relation())
                            && next.subject().key().equals(old.subject().key()))
                    .findFirst();
            successor.ifPresent(learned::remove);
            successor.ifPresentOrElse(next -> replaced.add(new Replacement(old, next)), () -> ended.add(old));
        }
        return new Changes(List.copyOf(learned), List.copyOf(replaced), List.copyOf(ended));
    }

    private static List<Triple> without(List<Triple> triples, List<Triple> others) {
        Set<String> ids =
                new HashSet<>(others.stream().map(triple -> triple.fact().id()).toList());
        return new ArrayList<>(triples.stream()
                .filter(triple -> !ids.contains(triple.fact().id()))
                .toList());
    }
}
