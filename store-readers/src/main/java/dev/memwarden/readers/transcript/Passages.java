package dev.memwarden.readers.transcript;

import dev.memwarden.readers.input.JsonTrees;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Hosts repeat a text whole, wrapped, numbered or as a patch. Its lines are what all those copies have in common. */
final class Passages {
    private static final Pattern DECORATION = Pattern.compile("^(?:\\d++[\\t→]|[+-])");
    private static final int MOST_KNOWN = 1 << 20;

    private long[] known = new long[256];
    private int used;

    /** The lines of a text, with and without their numbers, and those of its strings if it is JSON. */
    static Set<String> of(String text) {
        Set<String> lines = new HashSet<>();
        addLines(text, lines);
        if (text.startsWith("{") || text.startsWith("[")) {
            addStrings(JsonTrees.parseOrMissing(text), lines);
        }
        return lines;
    }

    static String bare(String line) {
        return DECORATION.matcher(line.strip()).replaceFirst("").strip();
    }

    /** Past a million lines no more are kept, and a copy of one is then stored as well. */
    boolean isFull() {
        return used >= MOST_KNOWN;
    }

    void add(String text) {
        for (String line : isFull() ? Set.<String>of() : of(text)) {
            long hash = hash(line);
            int slot = slotOf(hash);
            used += known[slot] == 0 ? 1 : 0;
            known[slot] = hash;
            if (used > known.length / 4 * 3) {
                long[] old = known;
                known = new long[old.length * 2];
                Arrays.stream(old).filter(one -> one != 0).forEach(one -> known[slotOf(one)] = one);
            }
        }
    }

    boolean hasAllOf(String text) {
        return text.lines().map(String::strip).allMatch(line -> has(line) || has(line.replaceFirst("^[+-]\\s*", "")));
    }

    private boolean has(String line) {
        return line.isEmpty() || Marks.isErased(line) || known[slotOf(hash(line))] != 0;
    }

    private int slotOf(long hash) {
        int slot = (int) (hash >>> 1) & (known.length - 1);
        while (known[slot] != 0 && known[slot] != hash) {
            slot = (slot + 1) & (known.length - 1);
        }
        return slot;
    }

    /** Odd, so that zero can mean a free slot. */
    private static long hash(String line) {
        return UUID.nameUUIDFromBytes(line.getBytes(StandardCharsets.UTF_8)).getLeastSignificantBits() | 1;
    }

    private static void addStrings(JsonNode value, Set<String> lines) {
        if (value.isString()) {
            addLines(value.asString(), lines);
        }
        value.forEach(child -> addStrings(child, lines));
    }

    private static void addLines(String text, Set<String> lines) {
        text.lines()
                .flatMap(line -> Stream.of(line.strip(), bare(line)))
                .filter(line -> !line.isEmpty())
                .forEach(lines::add);
    }
}
