package dev.memwarden.engine.sources.format;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits Markdown into headings, bullets, paragraphs, comments and fenced code, each with its lines. */
final class MarkdownBlocks {
    /** Lines from start to just before end, from 0, and the heading that they stand under. */
    record Block(int start, int end, String text, String heading) {}

    private static final Pattern HEADING = Pattern.compile("#{1,6}\\h+");
    private static final Pattern BULLET = Pattern.compile("(?:[-*+]|\\d{1,4}[.)])\\h+");

    private MarkdownBlocks() {}

    static boolean startsBlock(String line) {
        return HEADING.matcher(line).lookingAt() || BULLET.matcher(line).lookingAt();
    }

    static void split(List<String> lines, int from, Consumer<Block> visitor) {
        String heading = "";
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
            if (!text.isEmpty()) {
                visitor.accept(new Block(start, end, text, isHeading ? "" : heading));
            }
            heading = isHeading ? text : heading;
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
