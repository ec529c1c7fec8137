package dev.memwarden.engine.personal.subject;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line of a note, a list or a table.
 *
 * @param body where its words start, after any indentation, bullet or heading mark
 * @param end where its words end
 * @param next where the next line starts
 * @param level of a heading, from 1; otherwise 0
 */
record Line(int start, int body, int end, int next, int indent, boolean bullet, int level) {
    private static final Pattern START = Pattern.compile("([ \\t]*+)(?:(#{1,6})\\h++|([-*+•]|\\d{1,4}[.)])\\h++)?");
    private static final Pattern END = Pattern.compile("\\r\\n?|\\n|\\z");

    static List<Line> split(String text) {
        List<Line> lines = new ArrayList<>();
        Matcher ending = END.matcher(text);
        for (int start = 0; start < text.length() && ending.find(start); start = ending.end()) {
            Matcher marks = START.matcher(text).region(start, ending.start());
            marks.lookingAt();
            int end = ending.start();
            while (end > marks.end() && Character.isWhitespace(text.charAt(end - 1))) {
                end--;
            }
            lines.add(new Line(
                    start,
                    marks.end(),
                    end,
                    ending.end(),
                    marks.group(1).replace("\t", "    ").length(),
                    marks.group(3) != null,
                    marks.group(2) == null ? 0 : marks.group(2).length()));
        }
        return lines;
    }

    boolean blank() {
        return body == end;
    }

    String words(String text) {
        return text.substring(body, end);
    }
}
