package dev.memwarden.engine.personal.subject;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.personal.pii.Lexicon;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Searches bytes for many strings at once, in UTF-8, ignoring the case of ASCII letters. */
public final class Needles {
    /** Shorter strings turn up by chance among vectors and hashes, and hex digits among ids. */
    private static final int SHORTEST = 6;

    private static final int SHORTEST_HEX = 10;
    private static final int LONGEST = 512;
    private static final byte[] LOWER = new byte[256];

    static {
        for (int value = 0; value < LOWER.length; value++) {
            LOWER[value] = (byte) (value >= 'A' && value <= 'Z' ? value + 'a' - 'A' : value);
        }
    }

    private record Needle(String text, byte[] bytes) {}

    /** Hears of each place where a needle stands. */
    public interface Hits {
        void at(String needle, int start, int end);
    }

    private int longest;

    private final boolean[] starts = new boolean[1 << 16];
    private final Map<Integer, List<Needle>> byStart = new HashMap<>();

    public Needles(Collection<String> texts) {
        for (String text : texts) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            for (int at = 0; at < bytes.length; at++) {
                bytes[at] = LOWER[bytes[at] & 0xFF];
            }
            longest = Math.max(longest, bytes.length);
            starts[start(bytes, 0)] = true;
            byStart.computeIfAbsent(start(bytes, 0), any -> new ArrayList<>()).add(new Needle(text, bytes));
        }
    }

    /** The strings by which a subject would show in the files: each identifier and rare name, as typed and as found. */
    public static Set<String> of(Subject subject, List<String> spellings) {
        Stream<String> rareNames = subject.names().stream()
                .flatMap(name -> Arrays.stream(name.split("[\\s,]+")))
                .filter(part -> !Lexicon.isName(part) && !Lexicon.isPlaceOrThing(part));
        return Stream.of(subject.telling().stream(), spellings.stream(), rareNames)
                .flatMap(Function.identity())
                .filter(text -> !Lexicon.isOrdinary(text) && !text.equals(Scope.DEFAULT))
                .flatMap(text -> Stream.of(
                        text,
                        text.toUpperCase(Locale.ROOT),
                        Normalizer.normalize(text, Normalizer.Form.NFD),
                        SubjectMatcher.fold(text)))
                .filter(Needles::isSearchable)
                .map(Needles::lowerAscii)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public static boolean isSearchable(String text) {
        int bytes = text.getBytes(StandardCharsets.UTF_8).length;
        return bytes <= LONGEST && bytes >= (text.chars().allMatch(HexFormat::isHexDigit) ? SHORTEST_HEX : SHORTEST);
    }

    /** In bytes. */
    public int longest() {
        return longest;
    }

    /** Searches the first {@code length} bytes. */
    public void find(byte[] haystack, int length, Hits hits) {
        for (int at = 0; at + 1 < length; at++) {
            int start = start(haystack, at);
            if (starts[start]) {
                for (Needle needle : byStart.getOrDefault(start, List.of())) {
                    if (at + needle.bytes.length <= length && standsAt(needle.bytes, haystack, at)) {
                        hits.at(needle.text, at, at + needle.bytes.length);
                    }
                }
            }
        }
    }

    /** Searches a stream of any length, across the borders of its blocks. */
    public void find(InputStream in, Consumer<String> found) throws IOException {
        byte[] block = new byte[1 << 16];
        for (int kept = 0, read; (read = in.readNBytes(block, kept, block.length - kept)) > 0; kept = LONGEST) {
            int seen = kept;
            find(block, kept + read, (needle, start, end) -> {
                if (end > seen) {
                    found.accept(needle);
                }
            });
            System.arraycopy(block, block.length - LONGEST, block, 0, LONGEST);
        }
    }

    private static String lowerAscii(String text) {
        StringBuilder lower = new StringBuilder();
        text.chars().forEach(unit -> lower.append((char) (unit < 128 ? LOWER[unit] : unit)));
        return lower.toString();
    }

    private static int start(byte[] bytes, int at) {
        return ((LOWER[bytes[at] & 0xFF] & 0xFF) << 8) | (LOWER[bytes[at + 1] & 0xFF] & 0xFF);
    }

    private static boolean standsAt(byte[] needle, byte[] haystack, int at) {
        for (int index = 2; index < needle.length; index++) {
            if (LOWER[haystack[at + index] & 0xFF] != needle[index]) {
                return false;
            }
        }
        return true;
    }
}
