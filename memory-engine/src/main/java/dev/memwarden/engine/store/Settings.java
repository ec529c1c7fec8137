package dev.memwarden.engine.store;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Values that belong to the vault and hold for every process. Keys are dotted, by area: {@code trust.policy}. */
public final class Settings {
    private Settings() {}

    public static Optional<String> get(Sql sql, String key) {
        return sql.first("SELECT value FROM setting WHERE key = ?", row -> row.getString(1), key);
    }

    /** Null removes the setting. */
    public static void put(Sql sql, String key, @Nullable String value) {
        if (value == null) {
            sql.update("DELETE FROM setting WHERE key = ?", key);
        } else {
            sql.update("INSERT OR REPLACE INTO setting (key, value) VALUES (?, ?)", key, value);
        }
    }
}
