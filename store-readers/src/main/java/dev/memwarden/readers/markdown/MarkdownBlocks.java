package dev.memwarden.readers.markdown;

import dev.memwarden.engine.text.Texts;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Splits Markdown into headings, bullets, paragraphs, comments and fenced code, each with its lines. */
final class MarkdownBlocks {
    /** Lines from start to just before end, from 0, and what they stand under.
     *
     * @param section the headings above that one, and the label of their list, one to a line, where they may be a name
     */
    record Block(int start, int end, String text, String heading, String section) {}

    private static final Pattern LABEL = Pattern.compile("[^\\n]{1,80}:\\**|\\*\\*[^*\\n]{1,80}\\*\\*");
    private static final Pattern MAY_BE_NAME = Pattern.compile(
            "\\p{Lu}\\p{Ll}*\\.?,? (?:\\p{Ll}{2,3} ){0,2}\\p{Lu}|\\p{Lu}{3} \\p{Lu}{3}|\\p{Lo}|@|\\d{4}");

    private static final Pattern HEADING = Pattern.compile("#{1,6}\\h+");
    private static final Pattern BULLET = Pattern.compile("(?:[-*+]|\\d{1,4}[.)])\\h+");

    private MarkdownBlocks() {}

    static boolean startsBlock(String line) {
        return HEADING.matcher(line).lookingAt() || BULLET.matcher(line).lookingAt();
    }

    static void split(List<String> lines, int from, Consumer<Block> visitor) {
        NavigableMap<Integer, String> headings = new TreeMap<>();
        String label = "";
        for (int start = from; start < lines.size(); ) {
            String first = lines.get(start);
            if (first.isBlank() || isRule(first)) {
                start++;
                continue;
            }
            int end = end(lines, start);
            Matcher title = HEADING.matcher(first);
            Matcher bullet = BULLET.matcher(first);
            boolean isHeading = title.lookingAt();
            int marker = isHeading ? title.end() : bullet.lookingAt() ? bullet.end() : 0;
            String text = String.join("\n", lines.subList(start, end))
                    .substring(marker)
                    .strip();
            int level = isHeading ? first.substring(0, marker).strip().length() : 0;
            boolean listed = !isHeading && (marker > 0 || Character.isWhitespace(first.charAt(0)));
            if (isHeading) {
                headings.tailMap(level, true).clear();
            }
            String heading =
                    isHeading || headings.isEmpty() ? "" : headings.lastEntry().getValue();
            String section = Stream.concat(headings.values().stream(), Stream.of(listed ? label : ""))
                    .filter(above ->
                            !above.equals(heading) && MAY_BE_NAME.matcher(above).find())
                    .collect(Collectors.joining("\n"));
            if (!text.isEmpty()) {
                visitor.accept(new Block(start, end, text, heading, section));
            }
            if (isHeading) {
                headings.put(level, Texts.head(text, 200));
            }
            label = listed ? label : !isHeading && LABEL.matcher(text).matches() ? text : "";
            start = end;
        }
    }

    private static int end(List<String> lines, int start) {
        String first = lines.get(start).strip();
        if (HEADING.matcher(lines.get(start)).lookingAt()) {
            return start + 1;
        }
        if (first.startsWith("```") || first.startsWith("~~~")) {
            return through(lines, start + 1, line -> line.strip().startsWith(first.substring(0, 3)));
        }
        if (first.startsWith("<!--")) {
            return through(lines, start, line -> line.contains("-->"));
        }
        int end = start + 1;
        while (end < lines.size() && continues(lines.get(end))) {
            end++;
        }
        return end;
    }

    /** An indented bullet stays with the one above it, which says what it is about. */
    private static boolean continues(String line) {
        return !line.isBlank() && !startsBlock(line) && !line.startsWith("```") && !line.startsWith("<!--");
    }

    private static int through(List<String> lines, int from, Predicate<String> closes) {
        int at = from;
        while (at < lines.size() && !closes.test(lines.get(at))) {
            at++;
        }
        return Math.min(at + 1, lines.size());
    }

    private static boolean isRule(String line) {
        return line.strip().length() >= 3 && line.chars().allMatch(c -> c == '-' || c == '*' || c == '_' || c == ' ');
    }
}
