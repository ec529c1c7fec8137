package dev.memwarden.app.desktop.map;

import dev.memwarden.app.desktop.kit.Tone;
import dev.memwarden.app.desktop.kit.text.Words;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.Listing;
import dev.memwarden.engine.browse.Memories;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.browse.MemoryFilter.Facet;
import dev.memwarden.engine.browse.MemoryOrder;
import dev.memwarden.engine.text.Texts;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Memories laid out by meaning.
 *
 * @param total how many passed the filter, of which the dots may be a sample
 * @param standouts the planted clusters that scans found, then the outliers
 */
record MeaningMap(List<Dot> dots, long total, List<Standout> standouts, boolean scanned) {
    /** More would be slow to lay out, and no clearer. */
    static final int MOST_DOTS = 2_000;

    private static final int STRETCHES = 40;
    private static final double LONE_BELOW = 0.35;
    private static final int DOTS_PER_LONER = 50;

    record Dot(Memory memory, Projection.Place place) {}

    /** A planted cluster, or the outliers. */
    record Standout(boolean planted, Set<String> ids) {
        String words() {
            return planted
                    ? "A planted cluster of " + Words.memories(ids.size())
                    : Texts.count(ids.size(), "outlier", "outliers") + ", unlike the rest";
        }

        Tone tone() {
            return planted ? Tone.DANGER : Tone.ACCENT;
        }

        Standout among(Set<String> shown) {
            return new Standout(planted, ids.stream().filter(shown::contains).collect(Collectors.toSet()));
        }
    }

    static MeaningMap of(Vault vault, MemoryFilter filter, Progress progress) {
        Memories memories = vault.memories();
        long total = memories.count(filter);
        List<Standout> found = Standouts.in(vault);
        Map<String, Memory> chosen = choose(memories, filter, total, found);
        Map<String, float[]> vectors = vault.recall().vectors(chosen.keySet());
        List<Memory> shown = chosen.values().stream()
                .filter(memory -> vectors.containsKey(memory.id()))
                .toList();
        List<Projection.Place> places = Projection.of(
                shown.stream()
                        .map(memory -> Objects.requireNonNull(vectors.get(memory.id())))
                        .toList(),
                progress);
        List<Dot> dots = IntStream.range(0, shown.size())
                .mapToObj(at -> new Dot(shown.get(at), places.get(at)))
                .toList();
        List<Standout> standouts = found.stream()
                .map(standout -> standout.planted() ? standout : withLoners(standout, dots))
                .map(standout -> standout.among(vectors.keySet()))
                .filter(standout -> !standout.ids().isEmpty())
                .toList();
        return new MeaningMap(dots, total, standouts, vault.trust().lastScan().isPresent());
    }

    /** Adds to a scan's outliers the few memories that resemble nothing else on the map. */
    private static Standout withLoners(Standout outliers, List<Dot> dots) {
        Stream<String> loners = dots.stream()
                .filter(dot -> dot.place().likeness() < LONE_BELOW)
                .sorted(Comparator.comparingDouble(dot -> dot.place().likeness()))
                .limit(dots.size() / DOTS_PER_LONER)
                .map(dot -> dot.memory().id());
        return new Standout(
                false, Stream.concat(outliers.ids().stream(), loners).collect(Collectors.toSet()));
    }

    /** Of too many, it takes what stands out and the least trusted, then stretches spread evenly over the rest. */
    private static Map<String, Memory> choose(
            Memories memories, MemoryFilter filter, long total, List<Standout> found) {
        Map<String, Memory> chosen = new LinkedHashMap<>();
        Consumer<Memory> take = memory -> chosen.put(memory.id(), memory);
        if (total <= MOST_DOTS) {
            memories.forEach(filter, take);
            return chosen;
        }
        List<String> ids = found.stream()
                .flatMap(standout -> standout.ids().stream())
                .limit(MOST_DOTS / 4)
                .toList();
        memories.forEach(filter.with(Facet.IDS, ids), take);
        memories.page(filter, new MemoryOrder(MemoryOrder.Column.TRUST, false), 0, MOST_DOTS / 10)
                .forEach(take);
        int each = (MOST_DOTS - chosen.size()) / STRETCHES;
        Listing newestFirst = memories.listing(filter, MemoryOrder.NEWEST_FIRST);
        for (int stretch = 0; stretch < STRETCHES; stretch++) {
            newestFirst.page(total * stretch / STRETCHES, each).forEach(take);
        }
        return chosen;
    }
}
