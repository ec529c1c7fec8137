-- The personal-data inventory. It is filled on demand, up to the row in the setting privacy.inventoried.
CREATE TABLE personal_data (
    type TEXT NOT NULL,
    memory INTEGER NOT NULL REFERENCES memory (row) ON DELETE CASCADE,
    PRIMARY KEY (type, memory)
) WITHOUT ROWID;
CREATE INDEX personal_data_memory ON personal_data (memory);

-- The ledger's entries that this database has applied. The next two tables follow from them.
CREATE TABLE ledger_entry (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, body TEXT NOT NULL);

-- The tenant is a keyed hash, or empty for every tenant.
CREATE TABLE suppression (
    erasure TEXT PRIMARY KEY,
    request TEXT NOT NULL,
    tenant TEXT NOT NULL,
    since INTEGER NOT NULL,
    until INTEGER NOT NULL,
    lifted_at INTEGER
) WITHOUT ROWID;

-- Keyed hashes of identifiers (term is their kind) and of records (term is 'record').
CREATE TABLE suppressed (
    term TEXT NOT NULL,
    hash TEXT NOT NULL,
    erasure TEXT NOT NULL,
    PRIMARY KEY (term, hash, erasure)
) WITHOUT ROWID;

-- The tables from here on are the register, which a restore keeps. They refer to no memory's row.

-- Keyed hashes, separated by spaces, find a request again once its body no longer names the person.
CREATE TABLE request (id TEXT PRIMARY KEY, body TEXT NOT NULL, hashes TEXT NOT NULL) WITHOUT ROWID;

-- While an erasure is unfinished, pending holds what it needs to go on, encrypted.
CREATE TABLE erasure (
    id TEXT PRIMARY KEY,
    started_at INTEGER NOT NULL,
    report TEXT NOT NULL,
    blocked INTEGER NOT NULL,
    pending BLOB
) WITHOUT ROWID;

CREATE TABLE certificate (
    id TEXT PRIMARY KEY,
    erasure TEXT NOT NULL,
    edition INTEGER NOT NULL,
    issued_at INTEGER NOT NULL,
    document TEXT NOT NULL
) WITHOUT ROWID;

-- Legal holds and restrictions. Covers lists keyed hashes of accounts and first ids of memories, separated by spaces.
CREATE TABLE measure (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    reason TEXT NOT NULL,
    owner TEXT NOT NULL,
    review_on TEXT,
    placed_at INTEGER NOT NULL,
    release_asked_by TEXT,
    released_at INTEGER,
    covers TEXT NOT NULL
) WITHOUT ROWID;

-- Plain-text copies that left the vault. No file names.
CREATE TABLE export (id TEXT PRIMARY KEY, kind TEXT NOT NULL, at INTEGER NOT NULL, memories INTEGER NOT NULL) WITHOUT ROWID;
