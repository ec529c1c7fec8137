package dev.memwarden.readers.transcript;

import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.input.JsonSpans;
import dev.memwarden.readers.input.JsonSpans.Kind;
import dev.memwarden.readers.input.JsonSpans.Span;
import dev.memwarden.readers.input.JsonTrees;
import dev.memwarden.readers.input.JsonValues;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Blanks the values of one line or document. Each takes as many bytes as before, with spaces after it to fill up. */
final class Blanking {
    private static final Set<String> ARGUMENTS = Set.of("input", "args", "arguments");
    private static final Pattern SAYS = Pattern.compile("(?i).*(?:text|content|message|prompt|output|display|stdout)");

    private record Edit(int end, String json) {}

    private final String json;
    private final long line;
    private final Charset charset;
    private final ErasedTexts erased;
    private final JsonSpans parsed;
    private final NavigableMap<Integer, Edit> edits = new TreeMap<>();
    private boolean heldRecords;

    Blanking(String json, long line, Charset charset, ErasedTexts erased) {
        this.json = json;
        this.line = line;
        this.charset = charset;
        this.erased = erased;
        this.parsed = JsonSpans.of(json);
    }

    String result() {
        List<Span> spans = withoutLeftCalls();
        spans.forEach(span -> blank(span, false));
        if (!edits.isEmpty() && line > 0) {
            spans.forEach(span -> blank(span, true));
        }
        if (!edits.isEmpty()) {
            spans.forEach(this::unseal);
        }
        StringBuilder result = new StringBuilder();
        int at = 0;
        for (Map.Entry<Integer, Edit> edit : edits.entrySet()) {
            result.append(json, at, edit.getKey()).append(edit.getValue().json);
            at = edit.getValue().end;
        }
        return result.append(json, at, parsed.readUpTo()) + starred(json.substring(parsed.readUpTo()));
    }

    /** After {@link #result}: whether records went from it, and not only their copies. */
    boolean heldRecords() {
        return heldRecords;
    }

    private List<Span> withoutLeftCalls() {
        BitSet left = new BitSet();
        parsed.spans().stream()
                .filter(span -> isArguments(span) && erased.isLeft(textOf(span)))
                .forEach(span -> left.set(span.start(), span.end()));
        return parsed.spans().stream().filter(span -> !left.get(span.start())).toList();
    }

    /** @param besideErased whether something else has gone from the line, which makes a short likeness a copy */
    private void blank(Span span, boolean besideErased) {
        Map.Entry<Integer, Edit> before = edits.floorEntry(span.start());
        if ((before != null && before.getValue().end > span.start())
                || (span.kind() == Kind.OBJECT && !isArguments(span))) {
            return;
        }
        String text = textOf(span);
        boolean isValue = span.kind() == Kind.STRING || span.kind() == Kind.OBJECT;
        boolean isRecord =
                isValue && !SideTexts.isBookkeeping(span.field()) && erased.isRecord(text, line, span.pointer());
        heldRecords |= isRecord;
        boolean suspect = SAYS.matcher(span.field()).matches()
                || (besideErased && !span.field().equals("name"));
        String rest = isValue && !SideTexts.isBookkeeping(span.field())
                ? erased.withoutRecords(text, line, span.pointer(), suspect)
                : text;
        if (isArguments(span)) {
            blankArguments(span, text, rest);
            return;
        }
        // The first round has looked for the person in whatever it left alone.
        rest = besideErased && rest.equals(text) ? text : erased.withoutPeople(rest);
        if (!rest.equals(text)) {
            put(
                    span,
                    span.kind() == Kind.NUMBER
                            ? Stream.of("0")
                            : shortening(rest).map(this::quoted));
        }
    }

    private void blankArguments(Span span, String text, String rest) {
        if (Marks.isErased(rest)) {
            put(span, Stream.of(Marks.ARGUMENTS, "{}").map(mark -> span.kind() == Kind.STRING ? quoted(mark) : mark));
        } else if (span.kind() == Kind.STRING) {
            // JSON inside a string has to stay JSON.
            String inner = new Blanking(text, line, charset, erased).result();
            if (!inner.equals(text)) {
                put(
                        span,
                        Stream.of(JsonTrees.parseOrMissing(inner).toString(), Marks.ARGUMENTS, "{}")
                                .map(this::quoted));
            }
        }
    }

    /** A model's reasoning is stored a second time under its provider's key, and is refused if the two differ. */
    private void unseal(Span span) {
        if (span.kind() == Kind.STRING && span.field().equals("encrypted_content") && line > 0) {
            put(span, Stream.of("null", "\"\""));
        } else if (span.kind() == Kind.OBJECT && span.field().equals("content") && isEdited(span)) {
            JsonNode block = JsonTrees.parseOrMissing(json.substring(span.start(), span.end()));
            if (JsonValues.text(block, "type").equals("thinking")) {
                put(
                        span,
                        Stream.of(
                                "{\"type\":\"text\",\"text\":" + quoted(Marks.LONG) + "}",
                                "{\"type\":\"text\",\"text\":\"*\"}"));
            }
        }
    }

    private boolean isEdited(Span span) {
        return !edits.subMap(span.start(), span.end()).isEmpty();
    }

    /** Takes the first that has room. */
    private void put(Span span, Stream<String> candidates) {
        int room = width(json.substring(span.start(), span.end()));
        candidates.filter(candidate -> width(candidate) <= room).findFirst().ifPresent(value -> {
            edits.subMap(span.start(), span.end()).clear();
            edits.put(span.start(), new Edit(span.end(), value + " ".repeat(room - width(value))));
        });
    }

    /** What is no JSON, such as a line that a crash cut short, has no value that could be replaced. */
    private String starred(String damaged) {
        StringBuilder rest = new StringBuilder();
        int at = 0;
        for (Mention cut : erased.theirPart(damaged)) {
            if (cut.end() > at) {
                int start = Math.max(at, cut.start());
                rest.append(damaged, at, start).append(Marks.SHORT.repeat(width(damaged.substring(start, cut.end()))));
                at = cut.end();
            }
        }
        return rest.append(damaged, at, damaged.length()).toString();
    }

    private static Stream<String> shortening(String text) {
        return Stream.of(text, text.replace(Marks.LONG, Marks.SHORT), Marks.LONG, Marks.SHORT);
    }

    private static boolean isArguments(Span span) {
        return ARGUMENTS.contains(span.field())
                && span.pointer().endsWith(span.field())
                && (span.kind() == Kind.OBJECT
                        || (span.kind() == Kind.STRING
                                && JsonTrees.parseOrMissing(span.text()).isObject()));
    }

    private String textOf(Span span) {
        return span.kind() == Kind.OBJECT
                ? JsonTrees.parseOrMissing(json.substring(span.start(), span.end()))
                        .toString()
                : span.text();
    }

    private String quoted(String text) {
        String written = Json.mapper().writeValueAsString(text);
        CharsetEncoder encoder = charset.newEncoder();
        return encoder.canEncode(written)
                ? written
                : written.codePoints()
                        .mapToObj(Character::toString)
                        .flatMap(one -> encoder.canEncode(one)
                                ? Stream.of(one)
                                : one.chars().mapToObj("\\u%04x"::formatted))
                        .collect(Collectors.joining());
    }

    /** In spaces. */
    private int width(String text) {
        return text.getBytes(charset).length / " ".getBytes(charset).length;
    }
}
