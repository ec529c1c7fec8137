package dev.memwarden.app.hosts.setup;

import dev.memwarden.engine.VaultException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** Adds and removes whole tables of a TOML file as text, so that all else in it stays as it was. */
final class TomlText {
    private static final TomlMapper TOML = new TomlMapper();
    private static final Pattern HEADER = Pattern.compile("(?m)^[ \\t]*+\\[");

    private final String text;
    private final JsonNode root;

    /** @throws VaultException naming the line, if the text is not TOML */
    TomlText(String text) {
        this.text = text;
        try {
            root = TOML.readTree(text);
        } catch (JacksonException e) {
            String line =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw VaultException.badInput("it is not valid TOML" + line);
        }
    }

    String text() {
        return text;
    }

    JsonNode root() {
        return root;
    }

    /** Puts a table at the end, after a blank line. Its values are strings, numbers, booleans or arrays of those. */
    TomlText append(String name, JsonNode values) {
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        StringBuilder longer = new StringBuilder(text);
        if (!text.isEmpty()) {
            longer.append(newline.repeat(text.endsWith("\n") ? 1 : 2));
        }
        longer.append('[').append(name).append(']').append(newline);
        // JSON spells such values as TOML does.
        values.forEachEntry((key, value) -> longer.append(key + " = " + value + newline));
        if (!parses(longer.toString())) {
            throw VaultException.badInput(
                    "[" + name + "] cannot be added, since it or a table above it is written inline");
        }
        return new TomlText(longer.toString());
    }

    /** @param unwanted is given each table as if it were the whole file */
    TomlText without(Predicate<JsonNode> unwanted) {
        StringBuilder rest = new StringBuilder();
        for (String table : tables()) {
            if (HEADER.matcher(table).lookingAt() && unwanted.test(TOML.readTree(table))) {
                dropBlankLine(rest);
                rest.append(commentsAfter(table));
            } else {
                rest.append(table);
            }
        }
        return new TomlText(rest.toString());
    }

    /** A bracket that opens a line is a header unless it is inside a string or an array, which a cut there would break. */
    private List<String> tables() {
        List<String> tables = new ArrayList<>();
        int start = 0;
        for (Matcher header = HEADER.matcher(text); header.find(); ) {
            String table = text.substring(start, header.start());
            if (!table.isEmpty() && parses(table)) {
                tables.add(table);
                start = header.start();
            }
        }
        tables.add(text.substring(start));
        return tables;
    }

    /** They speak of the table that follows. */
    private static String commentsAfter(String table) {
        List<String> lines = List.of(table.split("(?<=\n)"));
        int first = lines.size();
        while (lines.get(first - 1).isBlank() || lines.get(first - 1).strip().startsWith("#")) {
            first--;
        }
        return String.join("", lines.subList(first, lines.size()));
    }

    private static void dropBlankLine(StringBuilder text) {
        int previous = text.lastIndexOf("\n", text.length() - 2);
        if (text.substring(previous + 1).isBlank()) {
            text.setLength(previous + 1);
        }
    }

    private static boolean parses(String text) {
        try {
            TOML.readTree(text);
            return true;
        } catch (JacksonException e) {
            return false;
        }
    }
}
