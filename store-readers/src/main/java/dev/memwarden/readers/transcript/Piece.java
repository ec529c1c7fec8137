package dev.memwarden.readers.transcript;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.readers.input.JsonFile;
import dev.memwarden.readers.input.JsonValues;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * One record of a transcript, with the JSON values that it was made of.
 *
 * @param copy whether the host usually has the same words elsewhere in the file, so that it is stored only if it is new
 */
record Piece(Draft draft, List<Piece.Source> sources, boolean copy) {
    /** The record's part of a value. Often that is all of it. */
    record Source(String whole, String part) {
        static Source of(JsonNode value) {
            String text = JsonValues.text(value);
            return new Source(text, text);
        }
    }

    Piece with(Draft other) {
        return new Piece(other, sources, copy);
    }

    boolean isErased() {
        return sources.stream().allMatch(source -> Marks.isErased(source.part));
    }

    /** Whether its text stands in the file as it is, so that another text can be put in its place. */
    boolean isVerbatim() {
        return sources.size() == 1 && sources.get(0).part.contains(draft.text());
    }

    /** The line, the item's JSON pointer, and then each source's whole and part. */
    List<String> locator(JsonFile.Item item) {
        String pointer = (item.field().isEmpty() ? "" : "/" + item.field())
                + (item.index() == 0 ? "" : "/" + (item.index() - 1));
        return Stream.concat(
                        Stream.of(Long.toString(item.line()), pointer),
                        sources.stream().flatMap(source -> Stream.of(source.whole, source.part)))
                .toList();
    }

    static Piece of(Entry entry) {
        List<String> locator = entry.locator();
        List<Source> sources = IntStream.range(1, locator.size() / 2)
                .mapToObj(at -> new Source(locator.get(2 * at), locator.get(2 * at + 1)))
                .toList();
        return new Piece(entry.draft(), sources, false);
    }
}
