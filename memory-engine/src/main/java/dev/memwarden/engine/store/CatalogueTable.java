package dev.memwarden.engine.store;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One table in the {@link Catalogue}.
 *
 * @param rows what people call its rows, if the table is sealed; otherwise null
 * @param register whether a restore keeps the present rows
 * @param columns the erasure rule of each TEXT and BLOB column
 */
public record CatalogueTable(String name, @Nullable String rows, boolean register, Map<String, Content> columns) {
    /** What a column holds, which says what an erasure does with it. */
    public enum Content {
        /** Part of a memory, or computed from one. The row goes when the memory does. */
        WITH_MEMORY,
        /** Words that anyone may have typed. An erasure cuts the person out. */
        FREE_TEXT,
        /** Free text inside a structure or under a seal, which an erasure cleans with a redactor for that column. */
        STRUCTURED,
        /** Ids, hashes, ciphertext and our own words. It names nobody, and an erasure never touches it. */
        CODE
    }

    static CatalogueTable named(String name) {
        return new CatalogueTable(name, null, false, Map.of());
    }

    public boolean isSealed() {
        return rows != null;
    }

    public List<String> columnsOf(Content content) {
        return columns.keySet().stream()
                .filter(column -> columns.get(column) == content)
                .toList();
    }

    CatalogueTable sealed(String whatItHolds) {
        return new CatalogueTable(name, whatItHolds, register, columns);
    }

    CatalogueTable keptByRestore() {
        return new CatalogueTable(name, rows, true, columns);
    }

    CatalogueTable withMemory(String names) {
        return with(Content.WITH_MEMORY, names);
    }

    CatalogueTable freeText(String names) {
        return with(Content.FREE_TEXT, names);
    }

    CatalogueTable structured(String names) {
        return with(Content.STRUCTURED, names);
    }

    CatalogueTable codes(String names) {
        return with(Content.CODE, names);
    }

    private CatalogueTable with(Content content, String names) {
        Map<String, Content> more = new TreeMap<>(columns);
        Arrays.stream(names.split(" ")).forEach(column -> more.put(column, content));
        return new CatalogueTable(name, rows, register, Collections.unmodifiableMap(more));
    }
}
