package dev.memwarden.readers.input;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamContext;

/**
 * Where each name and value of a JSON text stands, so that one can be changed and every other character left alone.
 *
 * @param spans in the order in which they end
 * @param readUpTo where the text stops being JSON, or its length
 */
public record JsonSpans(List<JsonSpans.Span> spans, int readUpTo) {
    public enum Kind {
        NAME,
        STRING,
        NUMBER,
        OBJECT
    }

    /**
     * One name or value.
     *
     * @param field the nearest field that holds it, also through lists
     * @param text decoded; empty for an object
     */
    public record Span(Kind kind, String pointer, String field, String text, int start, int end) {}

    public static JsonSpans of(String json) {
        List<Span> spans = new ArrayList<>();
        Deque<Integer> opened = new ArrayDeque<>();
        int mark = json.startsWith("\uFEFF") ? 1 : 0;
        int read = 0;
        try (JsonParser parser = JsonTrees.parser(" ".repeat(mark) + json.substring(mark))) {
            for (JsonToken token; (token = parser.nextToken()) != null; ) {
                int start = (int) parser.currentTokenLocation().getCharOffset();
                switch (token) {
                    case START_OBJECT -> opened.push(start);
                    case END_OBJECT -> spans.add(span(parser, Kind.OBJECT, "", opened.pop(), start + 1));
                    case PROPERTY_NAME ->
                        spans.add(span(parser, Kind.NAME, parser.getString(), start, endOfString(json, start)));
                    case VALUE_STRING ->
                        spans.add(span(parser, Kind.STRING, parser.getString(), start, endOfString(json, start)));
                    case VALUE_NUMBER_INT ->
                        spans.add(
                                span(parser, Kind.NUMBER, parser.getString(), start, start + parser.getStringLength()));
                    default -> {}
                }
                read = spans.isEmpty() ? 0 : spans.get(spans.size() - 1).end;
            }
        } catch (JacksonException damaged) {
            return new JsonSpans(spans, read);
        }
        return new JsonSpans(spans, json.length());
    }

    private static Span span(JsonParser parser, Kind kind, String text, int start, int end) {
        TokenStreamContext holder = parser.streamReadContext();
        String pointer = holder.pathAsPointer().toString();
        while (holder != null && !holder.inObject()) {
            holder = holder.getParent();
        }
        return new Span(
                kind, pointer, holder == null ? "" : Objects.toString(holder.currentName(), ""), text, start, end);
    }

    private static int endOfString(String json, int start) {
        int at = start + 1;
        while (at < json.length() && json.charAt(at) != '"') {
            at += json.charAt(at) == '\\' ? 2 : 1;
        }
        return Math.min(json.length(), at + 1);
    }
}
