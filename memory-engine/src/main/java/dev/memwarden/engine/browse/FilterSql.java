package dev.memwarden.engine.browse;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.browse.MemoryFilter.Facet;
import dev.memwarden.engine.index.Embeddings;
import dev.memwarden.engine.index.Indexer;
import dev.memwarden.engine.index.StoredVectors;
import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Filters and orders as SQL over the memory table. */
public final class FilterSql {
    static final String TIME = "coalesce(created_at, stored_at)";

    private static final int NEAREST = 100;

    /** Knows which memories hold a kind of personal data. */
    public interface PersonalData {
        void narrow(Conditions where, String kind);
    }

    private final Database db;
    private final Indexer indexer;
    private final Embeddings embeddings;
    private final StoredVectors vectors;
    private final PersonalData personalData;

    public FilterSql(
            Database db, Indexer indexer, Embeddings embeddings, StoredVectors vectors, PersonalData personalData) {
        this.db = db;
        this.indexer = indexer;
        this.embeddings = embeddings;
        this.vectors = vectors;
        this.personalData = personalData;
    }

    /** Rows that are being erased are always left out. */
    public Conditions conditions(MemoryFilter filter) {
        // Said this way, a sort that an index covers never has to read the table.
        Conditions where = new Conditions().and("row NOT IN (SELECT row FROM memory WHERE status = 'erasing')");
        new TreeMap<>(filter.values()).forEach((facet, value) -> {
            try {
                if (facet == Facet.MEANING) {
                    where.and("id IN " + Sql.LIST, nearest(filter, value));
                } else {
                    narrow(where, facet, value);
                }
            } catch (NumberFormatException | DateTimeException e) {
                throw VaultException.badInput("The filter's " + Texts.word(facet) + " is not a valid number or time.");
            }
        });
        return where;
    }

    /** The ids of the memories closest in meaning that pass the filter's other facets, the closest first. */
    List<String> nearest(MemoryFilter filter, String meaning) {
        float[] vector = embeddings.embedder().embed(meaning);
        MemoryFilter others = filter.with(Facet.MEANING, null);
        Conditions where = conditions(others);
        String condition = others.values().isEmpty() ? null : where.sql();
        List<Object> arguments = condition == null ? List.of() : List.of(where.arguments());
        return db.read(sql -> vectors.nearestWhere(sql, vector, NEAREST, condition, arguments).stream()
                .flatMap(near ->
                        sql.first("SELECT id FROM memory WHERE row = ?", row -> row.getString(1), near.row()).stream())
                .toList());
    }

    /** Whether a page in this order can be read without sorting the table. */
    static boolean isIndexed(MemoryOrder order) {
        return switch (order.column()) {
            case STORED, TIME, TRUST, USER, STATUS -> true;
            case AGENT, TIER, KIND, ORIGIN, IMPORTANCE, TEXT -> false;
        };
    }

    /** Unless {@code byIndex}, the rows are sorted: walking an index would fetch each one's page to test a filter. */
    static String orderBy(MemoryOrder order, boolean byIndex) {
        List<String> columns =
                switch (order.column()) {
                    case STORED -> List.of();
                    case TIME -> List.of(TIME);
                    // The later columns are those of the index that serves the sort.
                    case USER -> List.of("user", "agent", "tenant", "app");
                    case STATUS -> List.of("status", "tier", "kind", "origin");
                    case TEXT -> List.of("lower(substr(text, 1, 40))");
                    case TRUST, AGENT, TIER, KIND, ORIGIN, IMPORTANCE -> List.of(Texts.word(order.column()));
                };
        return Stream.concat(columns.stream(), Stream.of("row"))
                .map(column -> (byIndex ? "" : "+") + column + (order.descending() ? " DESC" : ""))
                .collect(Collectors.joining(", ", " ORDER BY ", ""));
    }

    static String column(Facet facet) {
        return switch (facet) {
            case APP, TENANT, USER, AGENT, SESSION, TIER, KIND, ORIGIN, STATUS, SOURCE -> Texts.word(facet);
            default -> throw VaultException.badInput("Memories cannot be counted by " + Texts.word(facet) + ".");
        };
    }

    /** Reports and the audit log name a memory by its id alone, so searching for an id finds it. */
    private void narrowToWords(Conditions where, String words) {
        String id = words.replace(" ", "");
        if (db.read(sql -> sql.exists("SELECT 1 FROM memory WHERE id = ?", id))) {
            where.and("id = ?", id);
        } else {
            indexer.narrowToWords(where, words);
        }
    }

    private void narrow(Conditions where, Facet facet, String value) {
        switch (facet) {
            case WORDS -> narrowToWords(where, value);
            case PERSONAL_DATA -> personalData.narrow(where, value);
            case MIN_TRUST -> where.and("trust >= ?", Double.parseDouble(value));
            case MAX_TRUST -> where.and("trust <= ?", Double.parseDouble(value));
            case FROM -> where.and(TIME + " >= ?", Instant.parse(value));
            case UNTIL -> where.and(TIME + " < ?", Instant.parse(value));
            case STORED_FROM -> where.and("stored_at >= ?", Instant.parse(value));
            case STORED_UNTIL -> where.and("stored_at < ?", Instant.parse(value));
            case IDS -> where.and("id IN " + Sql.LIST, List.of(value.split(",")));
            default -> where.and(column(facet) + " = ?", value);
        }
    }
}
