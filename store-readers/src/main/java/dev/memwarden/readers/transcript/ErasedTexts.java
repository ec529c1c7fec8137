package dev.memwarden.readers.transcript;

import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.Leftovers;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Portion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What becomes of each string of a transcript: those of the records that go, their copies, and any that names the person. */
final class ErasedTexts {
    /** A shorter line may agree with an erased one by chance. */
    private static final int TELLING = 12;

    private static final Pattern CUT_SHORT = Pattern.compile("(?:…|\\.\\.\\.)$");
    private static final Pattern AFTER_LINE = Pattern.compile("(?<=\n)");

    private record Change(long line, String pointer, String part, String after) {}

    private final Map<String, List<Change>> changes = new HashMap<>();
    private final Set<String> lines = new HashSet<>();
    private final NavigableSet<String> openings = new TreeSet<>();
    private final Set<String> shared = new HashSet<>();
    private final Set<String> left = new HashSet<>();
    private final Leftovers leftovers;

    /** @param remainders what is kept of some of the records that go, by their locators */
    ErasedTexts(List<Entry> going, Map<List<String>, String> remainders, Leftovers leftovers) {
        this.leftovers = leftovers;
        going.forEach(entry -> add(entry, remainders.get(entry.locator())));
        remainders.values().forEach(text -> lines.removeAll(Passages.of(text)));
    }

    /** The words of a record that stays are no copy of an erased one. */
    void spare(Entry staying) {
        boolean chosen = leftovers.leaves(staying.draft().text());
        for (Piece.Source source : Piece.of(staying).sources()) {
            if (!lines.isEmpty()) {
                Passages.of(source.part()).forEach(lines::remove);
            }
            if (changes.containsKey(source.whole())) {
                shared.add(source.whole());
            }
            if (chosen) {
                left.add(source.whole());
            }
        }
    }

    /** Whether a record that goes was made of this value. Line 0 is a whole document. */
    boolean isRecord(String text, long line, String pointer) {
        return changes.getOrDefault(text, List.of()).stream().anyMatch(change -> isAt(change, line, pointer));
    }

    /** Whether the officer chose to leave the record that was made of it. */
    boolean isLeft(String text) {
        return left.contains(text);
    }

    /**
     * The value without the records that were made of it, or else without the lines that it repeats of them.
     *
     * @param suspect whether its place makes even a word or two a copy
     */
    String withoutRecords(String text, long line, String pointer, boolean suspect) {
        boolean twin = !shared.contains(text) && (suspect || text.length() >= TELLING);
        List<Change> own = changes.getOrDefault(text, List.of()).stream()
                .filter(change -> twin || isAt(change, line, pointer))
                .toList();
        if (own.isEmpty()) {
            return withoutCopies(text, suspect);
        }
        String rest = text;
        Set<String> done = new HashSet<>();
        for (Change change : own) {
            rest = done.add(change.part) ? replaced(rest, change) : rest;
        }
        return rest;
    }

    /** The text without the erased people's part of it. Each cut leaves a mark. */
    String withoutPeople(String text) {
        return Mention.redact(text, theirPart(text));
    }

    List<Mention> theirPart(String text) {
        List<Mention> mentions = text.length() < 2 || isLeft(text) ? List.of() : leftovers.in(text);
        if (mentions.isEmpty() || text.chars().noneMatch(Character::isWhitespace)) {
            return mentions;
        }
        return Stream.concat(mentions.stream(), Portion.of(text, mentions).cuts().stream())
                .map(cut ->
                        text.charAt(cut.end() - 1) == '\n' ? new Mention(cut.start(), cut.end() - 1, cut.clue()) : cut)
                .sorted(Comparator.comparingInt(Mention::start))
                .toList();
    }

    private void add(Entry entry, @Nullable String remainder) {
        Piece piece = Piece.of(entry);
        if (remainder != null && !piece.isVerbatim()) {
            // Its strings lose the person's part one by one.
            return;
        }
        for (Piece.Source source : piece.sources()) {
            String after = remainder == null
                    ? Marks.LONG
                    : source.part().replace(piece.draft().text(), remainder);
            changes.computeIfAbsent(source.whole(), any -> new ArrayList<>())
                    .add(new Change(
                            Long.parseLong(entry.locator().get(0)),
                            entry.locator().get(1) + "/",
                            source.part(),
                            after));
            lines.addAll(Passages.of(source.part()));
            openings.add(oneLine(source.part()));
        }
    }

    private String withoutCopies(String text, boolean suspect) {
        if (changes.isEmpty() || shared.contains(text) || isLeft(text)) {
            return text;
        }
        if (isPreview(text)) {
            return Marks.LONG;
        }
        List<String> own = List.of(AFTER_LINE.split(text));
        if (own.stream()
                .noneMatch(line -> isErased(line) && (suspect || line.strip().length() >= TELLING))) {
            return text;
        }
        String rest = own.stream()
                .map(line -> !isErased(line) ? line : line.endsWith("\n") ? Marks.LONG + "\n" : Marks.LONG)
                .collect(Collectors.joining());
        return Marks.isErased(rest) ? Marks.LONG : rest;
    }

    private boolean isErased(String line) {
        return lines.contains(line.strip()) || lines.contains(Passages.bare(line));
    }

    /** A host shows a prompt on one line, and only the start of a long one. */
    private boolean isPreview(String text) {
        String flat = oneLine(text);
        String start = CUT_SHORT.matcher(flat).replaceFirst("").strip();
        String whole = openings.ceiling(start);
        return start.length() >= TELLING
                && whole != null
                && text.indexOf('\n') < 0
                && (start.length() < flat.length() ? whole.startsWith(start) : whole.equals(flat));
    }

    private static String oneLine(String text) {
        return text.strip().replaceAll("\\s+", " ");
    }

    /** A part stands between tags or white space. The same letters inside a word are not it. */
    private static String replaced(String text, Change change) {
        StringBuilder rest = new StringBuilder();
        int from = 0;
        for (int at; (at = text.indexOf(change.part, from)) >= 0; ) {
            int end = at + change.part.length();
            boolean alone = isBorder(text, at - 1, '>') && isBorder(text, end, '<');
            rest.append(text, from, at).append(alone ? change.after : change.part);
            from = end;
        }
        return rest.append(text, from, text.length()).toString();
    }

    private static boolean isBorder(String text, int at, char tag) {
        return at < 0 || at == text.length() || text.charAt(at) == tag || Character.isWhitespace(text.charAt(at));
    }

    private static boolean isAt(Change change, long line, String pointer) {
        return (line == 0 || line == change.line) && pointer.startsWith(change.pointer);
    }
}
