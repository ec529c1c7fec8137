package dev.memwarden.engine.read;

import dev.memwarden.engine.store.Sql;
import java.util.List;

/** Hears which memories an agent was given, in the transaction that logs it. */
public interface ServedListener {
    void served(Sql sql, List<Long> rows);
}
