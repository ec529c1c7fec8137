package dev.memwarden.engine.browse;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.browse.MemoryFilter.Facet;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Filters kept under a name. They are in the vault, not with the window's preferences, because they may name people. */
public final class SavedFilters {
    private static final int MAX_NAME_LENGTH = 60;

    private record Part(String name, String facet, String value) {}

    private final Caller caller;
    private final Database db;

    SavedFilters(Caller caller, Database db) {
        this.caller = caller;
        this.db = db;
    }

    /** By name, in alphabetical order. */
    public Map<String, MemoryFilter> all() {
        caller.inspector();
        Map<String, MemoryFilter> filters = new TreeMap<>();
        for (Part part : db.read(SavedFilters::parts)) {
            MemoryFilter sofar = filters.getOrDefault(part.name(), MemoryFilter.ALL);
            filters.put(part.name(), sofar.with(Texts.constant(Facet.class, part.facet()), part.value()));
        }
        return filters;
    }

    /** Replaces any filter of that name. */
    public void save(String name, MemoryFilter filter) {
        Caller.Officer officer = caller.officer();
        if (name.isBlank() || name.length() > MAX_NAME_LENGTH) {
            throw VaultException.badInput("A filter's name needs from 1 to " + MAX_NAME_LENGTH + " characters.");
        }
        if (filter.equals(MemoryFilter.ALL)) {
            throw VaultException.badInput("There is nothing to save: search or filter first.");
        }
        db.run(officer, sql -> {
            delete(sql, name);
            filter.values()
                    .forEach((facet, value) ->
                            sql.update("INSERT INTO saved_filter VALUES (?, ?, ?)", name, facet, value));
        });
    }

    public void remove(String name) {
        Caller.Officer officer = caller.officer();
        db.run(officer, sql -> delete(sql, name));
    }

    private static List<Part> parts(Sql sql) {
        return sql.list(
                "SELECT name, facet, value FROM saved_filter",
                row -> new Part(row.getString(1), row.getString(2), row.getString(3)));
    }

    private static void delete(Sql sql, String name) {
        sql.update("DELETE FROM saved_filter WHERE name = ?", name);
    }
}
