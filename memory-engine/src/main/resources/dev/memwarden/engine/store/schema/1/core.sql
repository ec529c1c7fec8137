-- Times are milliseconds since 1970 in UTC. Constants are lower-case words.

CREATE TABLE setting (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- A file, database or host that memories come from. The id is a keyed hash, so it survives a restore.
CREATE TABLE source (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    added_at INTEGER NOT NULL
) WITHOUT ROWID;

-- One row a version. Row numbers are never reused. The long columns come last, so that filters do not read them.
CREATE TABLE memory (
    row INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    first_id TEXT NOT NULL,
    version INTEGER NOT NULL,
    space INTEGER NOT NULL,
    app TEXT NOT NULL,
    tenant TEXT NOT NULL,
    user TEXT NOT NULL,
    agent TEXT NOT NULL,
    session TEXT NOT NULL,
    audience TEXT NOT NULL,
    tier TEXT NOT NULL,
    kind TEXT NOT NULL,
    key TEXT,
    role TEXT,
    speaker TEXT,
    origin TEXT NOT NULL,
    source TEXT,
    source_id TEXT,
    created_at INTEGER,
    stored_at INTEGER NOT NULL,
    importance INTEGER NOT NULL,
    identity BLOB,
    fingerprint BLOB NOT NULL,
    seal BLOB NOT NULL,
    lifecycle TEXT NOT NULL,
    quarantined INTEGER NOT NULL,
    restricted INTEGER NOT NULL,
    held INTEGER NOT NULL,
    pinned INTEGER NOT NULL,
    inherited TEXT NOT NULL,
    erasing INTEGER NOT NULL,
    status TEXT NOT NULL,
    own_trust REAL NOT NULL,
    trust REAL NOT NULL,
    parents INTEGER NOT NULL,
    state_seal BLOB NOT NULL,
    metadata TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX memory_versions ON memory (first_id, version) WHERE version > 1;
CREATE INDEX memory_version_stage ON memory (first_id, lifecycle) WHERE version > 1;
CREATE INDEX memory_identity ON memory (identity) WHERE identity IS NOT NULL;
-- By session, so that the turns of one conversation are written to the same pages.
CREATE INDEX memory_fingerprint ON memory (space, session, fingerprint);
CREATE INDEX memory_kind ON memory (space, kind);
CREATE INDEX memory_key ON memory (space, kind, key) WHERE key IS NOT NULL;
CREATE INDEX memory_session ON memory (space, session);
CREATE INDEX memory_scope ON memory (user, agent, tenant, app);
CREATE INDEX memory_source ON memory (source) WHERE source IS NOT NULL;
CREATE INDEX memory_time ON memory (coalesce(created_at, stored_at));
CREATE INDEX memory_trust ON memory (trust);
CREATE INDEX memory_facets ON memory (status, tier, kind, origin);

CREATE TABLE link (
    child INTEGER NOT NULL REFERENCES memory (row) ON DELETE CASCADE,
    parent INTEGER NOT NULL REFERENCES memory (row) ON DELETE CASCADE,
    relation TEXT NOT NULL,
    seal BLOB NOT NULL,
    PRIMARY KEY (child, parent, relation)
) WITHOUT ROWID;
CREATE INDEX link_parent ON link (parent);

-- Which rows were stored, changed or removed, so that other processes can catch up. Old entries are pruned.
CREATE TABLE change (number INTEGER PRIMARY KEY AUTOINCREMENT, memory INTEGER NOT NULL, space INTEGER NOT NULL);

-- Hash-chained and never edited, so it holds only opaque ids, words of ours and numbers.
CREATE TABLE audit (
    number INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    actor TEXT NOT NULL,
    action TEXT NOT NULL,
    subject TEXT NOT NULL,
    memory INTEGER,
    detail TEXT NOT NULL,
    hash BLOB NOT NULL
);
CREATE INDEX audit_memory ON audit (memory) WHERE memory IS NOT NULL;
CREATE INDEX audit_action ON audit (action);

-- An officer's reason is free text and may name someone, so it stands outside the chain, where erasure can reach it.
CREATE TABLE audit_note (
    entry INTEGER PRIMARY KEY REFERENCES audit (number),
    memory INTEGER REFERENCES memory (row) ON DELETE CASCADE,
    seal BLOB NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX audit_note_memory ON audit_note (memory);
