package dev.memwarden.engine.models;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Cuts a long text into windows: before a heading or after a sentence where it can, else with an overlap. */
final class Chunker {
    private static final int OVERLAP = 16;
    private static final int MAX_HEADING_PIECES = 20;
    private static final int MIN_PIECES_BEFORE_HEADING = 16;

    /** The pieces to embed for a stretch of the text, led by its heading if that lies before it. */
    record Window(int start, int end, int[] pieces) {}

    private final String text;
    private final Tokens tokens;

    Chunker(String text, Tokens tokens) {
        this.text = text;
        this.tokens = tokens;
    }

    List<Window> windows() {
        List<Window> windows = new ArrayList<>();
        int[] heading = new int[0];
        int from = 0;
        while (true) {
            int[] lead = startsHeading(from) ? new int[0] : heading;
            int to = cut(from, EmbeddingModel.MAX_PIECES - lead.length);
            int end = to == tokens.size() ? text.length() : tokens.start(to);
            windows.add(new Window(from == 0 ? 0 : tokens.start(from), end, join(lead, tokens.ids(from, to))));
            if (to == tokens.size()) {
                return windows;
            }
            for (int token = from; token < to; token++) {
                heading = startsHeading(token) ? headingAt(token) : heading;
            }
            from = startsSentence(to) ? to : Math.max(from + 1, to - OVERLAP);
        }
    }

    private int cut(int from, int room) {
        int limit = from + room;
        if (limit >= tokens.size()) {
            return tokens.size();
        }
        for (int token = from + MIN_PIECES_BEFORE_HEADING; token <= limit; token++) {
            if (startsHeading(token)) {
                return token;
            }
        }
        for (int token = limit; token > from + room / 2; token--) {
            if (startsSentence(token)) {
                return token;
            }
        }
        return limit;
    }

    /** After a line's end, or after a full stop and a space, which one tokenizer drops and the other gives to the word. */
    private boolean startsSentence(int token) {
        int start = tokens.start(token);
        int stop = tokens.end(token - 1) - 1;
        boolean afterStop = ".!?".indexOf(text.charAt(stop)) >= 0 && text.startsWith(" ", stop + 1);
        return start > stop && (afterStop || "\n。！？".indexOf(text.charAt(start - 1)) >= 0);
    }

    private boolean startsHeading(int token) {
        if (token >= tokens.size()) {
            return false;
        }
        int start = tokens.start(token);
        boolean startsLine = start == 0 || text.charAt(start - 1) == '\n';
        return startsLine && (text.startsWith("# ", start) || text.startsWith("##", start));
    }

    private int[] headingAt(int token) {
        int limit = Math.min(tokens.size(), token + MAX_HEADING_PIECES);
        int from = token;
        while (from < limit && text.charAt(tokens.start(from)) == '#') {
            from++;
        }
        int to = from;
        while (to < limit && text.charAt(tokens.start(to) - 1) != '\n') {
            to++;
        }
        return tokens.ids(from, to);
    }

    private static int[] join(int[] first, int[] second) {
        int[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }
}
