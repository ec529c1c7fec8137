package dev.memwarden.engine.personal.subject;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a line into clauses. An aside in brackets and a quotation stay with the clause in which they stand. */
final class ClauseBreaks {
    record Span(int start, int end, boolean opensSentence) {}

    private static final Pattern BREAK = Pattern.compile(
            "(?<stop>[.!?]{1,9}+(?=\\s|$)\\s*+|[。！？؟।]\\s*+)|[,;،]\\s++(?:(?:and|but) )?|[，、；]"
                    + "| (?:and|but|while|whereas|because|although|unlike|und|aber|et|mais|parce que|y|pero|porque|en|maar"
                    + "|omdat|oraz|ale|и|&|/|·|[-–—](?= (?:I|[Mm]y)\\b)) |(?<open>[(“«„])|(?<close>[)”»])|(?<quote>\")");
    private static final Pattern ABBREVIATED = Pattern.compile(
            "(?:(?<![\\p{L}'’])\\p{L}|\\b(?i:mrs?|ms|dr|prof|st|no|nr|tel|ul|str|ca|geb|art)|\\b\\d{1,2}(?=\\. \\p{L}+ \\d))$");
    private static final int REACH = 40;

    private ClauseBreaks() {}

    /** @param whole the characters at which no clause ends, such as those of a name */
    static List<Span> split(String text, int start, int end, BitSet whole) {
        List<Span> spans = new ArrayList<>();
        Matcher mark = BREAK.matcher(text).region(start, end);
        int from = start;
        int depth = 0;
        boolean quoted = false;
        boolean opens = true;
        while (mark.find()) {
            boolean stop = mark.group("stop") != null;
            if (mark.group("open") != null) {
                depth += depth > 0 && mark.group().equals("“") ? -1 : 1;
            } else if (mark.group("close") != null) {
                depth = Math.max(0, depth - 1);
            } else if (mark.group("quote") != null) {
                quoted = !quoted;
            } else if (depth == 0
                    && !quoted
                    && !whole.get(mark.start())
                    && !(stop && isAbbreviation(text, mark.start(), end))) {
                if (mark.start() > from) {
                    spans.add(new Span(from, mark.start(), opens));
                }
                from = mark.end();
                opens = stop;
            }
        }
        if (from < end) {
            spans.add(new Span(from, end, opens));
        }
        return spans;
    }

    private static boolean isAbbreviation(String text, int stop, int end) {
        return stop + 1 < end
                && ABBREVIATED
                        .matcher(text)
                        .useTransparentBounds(true)
                        .region(Math.max(0, stop - REACH), stop)
                        .find();
    }
}
