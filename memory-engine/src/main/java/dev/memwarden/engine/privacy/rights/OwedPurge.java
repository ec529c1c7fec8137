package dev.memwarden.engine.privacy.rights;

import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import java.time.Duration;
import java.time.Instant;

/**
 * Remembers that removed memories may have left traces in the files. A purge takes time in proportion to the vault, and
 * in a busy one something expires every minute, so each kind is made once a day at most.
 */
enum OwedPurge {
    /** The keyword index and the write-ahead log, which any process can afford. */
    INDEX("privacy.purge_index"),
    /** Those, and a rewriting of the whole file, which takes too much memory for a host's process. */
    FILE("privacy.purge_file");

    private static final Duration INTERVAL = Duration.ofDays(1);

    private final String owed;
    private final String triedAt;

    OwedPurge(String setting) {
        owed = setting + "_owed";
        triedAt = setting + "_tried_at";
    }

    static void owe(Sql sql) {
        for (OwedPurge purge : values()) {
            Settings.put(sql, purge.owed, "true");
        }
    }

    /** Without waiting for the day to pass. */
    static void oweAtOnce(Sql sql) {
        owe(sql);
        for (OwedPurge purge : values()) {
            Settings.put(sql, purge.triedAt, null);
        }
    }

    boolean isDue(Sql sql, Instant now) {
        return Settings.get(sql, owed).isPresent()
                && Settings.get(sql, triedAt)
                        .filter(at ->
                                Duration.between(Instant.parse(at), now).abs().compareTo(INTERVAL) < 0)
                        .isEmpty();
    }

    /** Committed beforehand, so that a hook which is stopped half-way does not start again at every prompt. */
    void begin(Sql sql, Instant now) {
        Settings.put(sql, triedAt, now.toString());
    }

    void done(Sql sql) {
        Settings.put(sql, owed, null);
        Settings.put(sql, INDEX.owed, null);
    }
}
