package dev.memwarden.app.hosts.setup;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Edits a JSON file as text, so that its comments, order, spacing and line endings stay as they were. */
final class JsonText {
    private static final JsonMapper LENIENT = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    /** A value and its place: {@code start} is at its name if it has one, and {@code end} just after it. */
    private record Span(@Nullable String name, int start, int valueStart, int end, List<Span> children) {
        /** Of two members with one name, hosts read the last. */
        @Nullable
        Span child(String wanted) {
            return children.stream()
                    .filter(child -> wanted.equals(child.name))
                    .reduce((first, second) -> second)
                    .orElse(null);
        }
    }

    private final String text;
    private final Span root;

    /** @throws VaultException naming the line, if the text is not a JSON object */
    JsonText(String source) {
        try {
            text = LENIENT.readTree(source).isMissingNode() ? withEmptyObject(source) : source;
            try (JsonParser parser = LENIENT.createParser(text.toCharArray())) {
                parser.nextToken();
                root = read(parser, null, offset(parser));
            }
        } catch (JacksonException e) {
            String line =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw VaultException.badInput("it is not valid JSON" + line);
        }
        require(root, '{', "its top level");
    }

    String text() {
        return text;
    }

    /** The value at the path, or a missing node. */
    JsonNode get(List<String> path) {
        Span span = find(path);
        return span == null ? LENIENT.missingNode() : valueOf(span);
    }

    /** Sets a member, and creates the objects on the way to it. */
    JsonText put(List<String> path, JsonNode value) {
        Span old = find(path);
        if (old != null) {
            return valueOf(old).equals(value) ? this : splice(old.valueStart, old.end, layOut(value, path.size()));
        }
        List<String> above = path.subList(0, path.size() - 1);
        String name = path.get(path.size() - 1);
        Span parent = find(above);
        if (parent == null) {
            return put(above, Json.object().set(name, value));
        }
        require(parent, '{', "\"" + String.join(".", above) + "\"");
        return insert(parent, LENIENT.writeValueAsString(name) + ": " + layOut(value, path.size()), path.size());
    }

    /** Adds an item to the end of the array at the path, which is created if need be. */
    JsonText add(List<String> path, JsonNode item) {
        Span array = find(path);
        if (array == null) {
            return put(path, Json.array().add(item));
        }
        require(array, '[', "\"" + String.join(".", path) + "\"");
        int depth = path.size() + 1;
        if (array.children.isEmpty()) {
            return insert(array, layOut(item, depth), depth);
        }
        int end = array.children.get(array.children.size() - 1).end;
        return splice(end, end, "," + newline() + indent().repeat(depth) + layOut(item, depth));
    }

    JsonText remove(List<String> path) {
        Span parent = find(path.subList(0, path.size() - 1));
        Span member = find(path);
        return parent == null || member == null ? this : cut(parent, member);
    }

    /** Removes the matching items of the array at the path. A step into an array is the item's index. */
    JsonText removeItems(List<String> path, Predicate<JsonNode> unwanted) {
        Span array = find(path);
        if (array != null) {
            for (Span item : array.children) {
                if (unwanted.test(valueOf(item))) {
                    return cut(array, item).removeItems(path, unwanted);
                }
            }
        }
        return this;
    }

    /** Whether the path leads to an object or array that holds nothing, not even a comment. */
    boolean isEmpty(List<String> path) {
        Span span = find(path);
        return span != null
                && "{[".indexOf(text.charAt(span.valueStart)) >= 0
                && text.substring(span.valueStart + 1, span.end - 1).isBlank();
    }

    /** New entries go first: that takes no comma after someone else's value, where a comment may stand. */
    private JsonText insert(Span parent, String entry, int depth) {
        int inside = parent.valueStart + 1;
        String line = newline() + indent().repeat(depth) + entry;
        if (!parent.children.isEmpty()) {
            return splice(inside, inside, line + ",");
        }
        boolean onOneLine = !text.substring(inside, parent.end).contains("\n");
        return splice(inside, inside, onOneLine ? line + newline() + indent().repeat(depth - 1) : line);
    }

    private JsonText cut(Span parent, Span entry) {
        int from = entry.start;
        while (Character.isWhitespace(text.charAt(from - 1))) {
            from--;
        }
        String before = text.substring(0, from);
        String after = text.substring(entry.end);
        int next = skipFiller(entry.end);
        int index = parent.children.indexOf(entry);
        if (text.charAt(next) == ',') {
            after = text.substring(entry.end, next) + text.substring(next + 1);
        } else if (index > 0) {
            int comma = skipFiller(parent.children.get(index - 1).end);
            before = text.substring(0, comma) + text.substring(comma + 1, from);
        }
        // What follows must not slide up into a line comment.
        int gap = index > 0 ? parent.children.get(index - 1).end : parent.valueStart;
        boolean afterComment = text.substring(gap, from).contains("//");
        boolean breaksLine = after.startsWith("\n") || after.startsWith("\r");
        return new JsonText(before + (afterComment && !breaksLine ? newline() : "") + after);
    }

    /** The next position that is neither white space nor comment. */
    private int skipFiller(int from) {
        int at = from;
        while (true) {
            if (Character.isWhitespace(text.charAt(at))) {
                at++;
            } else if (text.startsWith("//", at)) {
                while (text.charAt(at) != '\n' && text.charAt(at) != '\r') {
                    at++;
                }
            } else if (text.startsWith("/*", at)) {
                at = text.indexOf("*/", at + 2) + 2;
            } else {
                return at;
            }
        }
    }

    private JsonText splice(int from, int to, String replacement) {
        return new JsonText(text.substring(0, from) + replacement + text.substring(to));
    }

    private String layOut(JsonNode value, int depth) {
        DefaultIndenter indenter = new DefaultIndenter(indent(), newline() + indent().repeat(depth));
        Separators separators = Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER);
        return LENIENT.writer()
                .with(new DefaultPrettyPrinter(separators)
                        .withObjectIndenter(indenter)
                        .withArrayIndenter(indenter))
                .writeValueAsString(value);
    }

    private String newline() {
        return text.contains("\r\n") ? "\r\n" : "\n";
    }

    /** One level of the file's own indentation. */
    private String indent() {
        if (root.children.isEmpty()) {
            return "  ";
        }
        int first = root.children.get(0).start;
        String margin = text.substring(text.lastIndexOf('\n', first) + 1, first);
        return !margin.isEmpty() && margin.isBlank() ? margin : "  ";
    }

    private @Nullable Span find(List<String> path) {
        Span span = root;
        for (int step = 0; span != null && step < path.size(); step++) {
            span = span.child(path.get(step));
        }
        return span;
    }

    private JsonNode valueOf(Span span) {
        return LENIENT.readTree(text.substring(span.valueStart, span.end));
    }

    private void require(Span span, char opening, String place) {
        if (text.charAt(span.valueStart) != opening) {
            throw VaultException.badInput(place + " is not " + (opening == '{' ? "an object" : "an array"));
        }
    }

    private static String withEmptyObject(String comments) {
        return comments.isBlank() ? "{}\n" : comments + "\n{}\n";
    }

    private static Span read(JsonParser parser, @Nullable String name, int start) {
        int valueStart = offset(parser);
        List<Span> children = new ArrayList<>();
        JsonToken token = parser.currentToken();
        if (!token.isStructStart()) {
            int length = parser.getString().length();
            int end = token == JsonToken.VALUE_STRING
                    ? (int) parser.currentLocation().getCharOffset()
                    : valueStart + length;
            return new Span(name, start, valueStart, end, children);
        }
        while (!parser.nextToken().isStructEnd()) {
            int childStart = offset(parser);
            String childName = Integer.toString(children.size());
            if (parser.currentToken() == JsonToken.PROPERTY_NAME) {
                childName = parser.currentName();
                parser.nextToken();
            }
            children.add(read(parser, childName, childStart));
        }
        return new Span(name, start, valueStart, offset(parser) + 1, children);
    }

    private static int offset(JsonParser parser) {
        return (int) parser.currentTokenLocation().getCharOffset();
    }
}
