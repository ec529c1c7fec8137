package dev.memwarden.engine.recall;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fits the stable memories and the hits into a token budget. */
final class Assembler {
    /** The stable part's share of the budget. It never depends on the hits, or it would change between turns. */
    private static final double STABLE_SHARE = 0.6;

    private record Item(Memory memory, String text, int tokens) {}

    private final int budget;
    private final Truncation truncation;
    private final List<Item> stable = new ArrayList<>();
    private final List<Item> recalled = new ArrayList<>();

    Assembler(int budget, Truncation truncation) {
        this.budget = budget;
        this.truncation = truncation;
    }

    void addStable(List<Memory> memories) {
        for (Memory memory : memories) {
            int room = (int) (STABLE_SHARE * room()) - tokensOf(stable);
            // Half a fact would mislead, where the start of a block or a skill still helps.
            String text = Fence.itemWithin(memory, memory.text(), room);
            if (!memory.kind().equals(Kinds.FACT) || text.equals(Fence.item(memory, memory.text()))) {
                add(stable, memory, text);
            }
        }
    }

    /** Takes it whole if it fits, after those before it. */
    void addExcerpt(Reviewed excerpt, String about) {
        String text = Fence.itemsWithin(excerpt, about, budget);
        if (TokenCounter.count(text) <= room() - tokensOf(stable)) {
            add(stable, excerpt.memory(), text);
        }
    }

    /** Takes the hits best first. */
    void addHits(List<Reviewed> hits) {
        for (Reviewed hit : hits) {
            add(recalled, hit.memory(), Fence.itemsWithin(hit, null, room() - tokensOf(stable)));
        }
        while (!recalled.isEmpty() && tokensOf(stable) + tokensOf(recalled) > room()) {
            dropOne();
        }
    }

    boolean holds(Memory memory) {
        return Stream.concat(stable.stream(), recalled.stream())
                .anyMatch(item -> item.memory.id().equals(memory.id()));
    }

    int stableTokens() {
        return tokensOf(stable);
    }

    Context build() {
        while (!stable.isEmpty() || !recalled.isEmpty()) {
            List<Item> items = new ArrayList<>(stable);
            items.addAll(bestAtTheEdges());
            String text = items.stream().map(Item::text).collect(Collectors.joining("", Fence.OPEN, Fence.CLOSE));
            // Counted whole as well, since tokens can merge where the parts meet.
            int tokens = TokenCounter.count(text);
            if (tokens <= budget) {
                return new Context(
                        text,
                        tokens,
                        items.stream().map(Item::memory).distinct().toList());
            }
            dropOne();
        }
        return Context.EMPTY;
    }

    /** Models attend least to the middle: the best comes first, the second best last, and so on inwards. */
    private List<Item> bestAtTheEdges() {
        List<Item> ordered = new ArrayList<>();
        for (int rank = 0; rank < recalled.size(); rank++) {
            ordered.add((rank + 1) / 2, recalled.get(rank));
        }
        return ordered;
    }

    private void dropOne() {
        if (recalled.isEmpty()) {
            stable.remove(stable.size() - 1);
            return;
        }
        Comparator<Item> order =
                switch (truncation) {
                    case OLDEST_FIRST -> Comparator.comparing(item -> item.memory.time());
                    case LOWEST_IMPORTANCE -> Comparator.comparingInt(item -> item.memory.importance());
                };
        // Of equals, the worse hit goes.
        recalled.remove(recalled.stream()
                .reduce((one, later) -> order.compare(later, one) <= 0 ? later : one)
                .orElseThrow());
    }

    private int room() {
        return budget - TokenCounter.count(Fence.OPEN + Fence.CLOSE);
    }

    private static void add(List<Item> items, Memory memory, String text) {
        if (!text.isEmpty()) {
            items.add(new Item(memory, text, TokenCounter.count(text)));
        }
    }

    private static int tokensOf(List<Item> items) {
        return items.stream().mapToInt(Item::tokens).sum();
    }
}
