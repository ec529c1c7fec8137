package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;

/** Works out what orders would do. It changes nothing. */
public final class Planner {
    private final MemoryRows rows;
    private final Lineage lineage;
    private final Remnants remnants;
    private final KeyedHash hash;

    public Planner(MemoryRows rows, Lineage lineage, Remnants remnants, KeyedHash hash) {
        this.rows = rows;
        this.lineage = lineage;
        this.remnants = remnants;
        this.hash = hash;
    }

    Plan plan(Sql sql, Order order) {
        return new Plan(rows, lineage, remnants, hash, sql, order);
    }
}
