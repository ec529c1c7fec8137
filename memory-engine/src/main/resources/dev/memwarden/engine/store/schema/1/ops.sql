-- Counts by minute since 1970 and by source id. After two days the minutes of an hour are merged into its first.
-- The times are histograms. Failed writes are in the incident table, since they may arrive late from the spool.
CREATE TABLE metric (
    minute INTEGER NOT NULL,
    source TEXT NOT NULL,
    stored INTEGER NOT NULL,
    duplicate INTEGER NOT NULL,
    suppressed INTEGER NOT NULL,
    quarantined INTEGER NOT NULL,
    rejected INTEGER NOT NULL,
    recalls INTEGER NOT NULL,
    contexts INTEGER NOT NULL,
    tokens INTEGER NOT NULL,
    budget INTEGER NOT NULL,
    write_times BLOB,
    recall_times BLOB,
    PRIMARY KEY (minute, source)
) WITHOUT ROWID;

-- What each minute's last passing probe saw. The probe's mark is what it wrote, and must find again after reopening.
CREATE TABLE gauge (
    minute INTEGER PRIMARY KEY,
    probed_at INTEGER NOT NULL,
    mark TEXT NOT NULL,
    vault_bytes INTEGER NOT NULL,
    wal_bytes INTEGER NOT NULL,
    backlog INTEGER NOT NULL
);

CREATE TABLE incident (
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    source TEXT NOT NULL,
    reason TEXT NOT NULL,
    count INTEGER NOT NULL,
    detection_micros INTEGER NOT NULL,
    PRIMARY KEY (at, kind, source, reason)
) WITHOUT ROWID;

-- Whole copies outside the vault's folder, which an erasure cannot reach and so must list. No file names.
CREATE TABLE vault_copy (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    at INTEGER NOT NULL,
    destroyed_at INTEGER
) WITHOUT ROWID;

-- One seal for each table whose rows have no check of their own, over all of them. The id is a keyed hash of its name.
CREATE TABLE table_seal (id INTEGER PRIMARY KEY, seal BLOB NOT NULL);
