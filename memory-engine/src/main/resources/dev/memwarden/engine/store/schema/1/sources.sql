-- What the officer pointed at: a file, a folder, an archive, a backup or a server.
CREATE TABLE source_import (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    location TEXT NOT NULL,
    options TEXT NOT NULL,
    password BLOB
) WITHOUT ROWID;

-- Each file in it is a source of its own, so that ids in two files do not collide.
CREATE TABLE source_part (
    import TEXT NOT NULL REFERENCES source_import (id) ON DELETE CASCADE,
    source TEXT NOT NULL,
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    erasable INTEGER NOT NULL,
    PRIMARY KEY (import, source)
) WITHOUT ROWID;
CREATE INDEX source_part_source ON source_part (source);

-- One import or sync. The report holds numbers and our own words, and is null until the run ends.
CREATE TABLE source_run (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    import TEXT NOT NULL REFERENCES source_import (id) ON DELETE CASCADE,
    at INTEGER NOT NULL,
    report TEXT
);
CREATE INDEX source_run_import ON source_run (import);

-- The latest run's rejections. A place and a reason quote nothing from the record.
CREATE TABLE source_rejection (
    run INTEGER NOT NULL REFERENCES source_run (id) ON DELETE CASCADE,
    file TEXT NOT NULL,
    place TEXT NOT NULL,
    reason TEXT NOT NULL
);
CREATE INDEX source_rejection_run ON source_rejection (run);

-- Which sources hold a memory, and where. key and digest are keyed hashes of the record's identity and content.
-- stated is the lifecycle that the source last gave it, or 'gone'. stored says that first_run wrote the memory.
CREATE TABLE source_record (
    memory INTEGER NOT NULL REFERENCES memory (row) ON DELETE CASCADE,
    source TEXT NOT NULL,
    key BLOB NOT NULL,
    digest BLOB NOT NULL,
    stated TEXT NOT NULL,
    stored INTEGER NOT NULL,
    first_run INTEGER NOT NULL,
    last_run INTEGER NOT NULL,
    place TEXT NOT NULL,
    PRIMARY KEY (memory, source)
) WITHOUT ROWID;
CREATE INDEX source_record_key ON source_record (source, key);
CREATE INDEX source_record_run ON source_record (first_run);

-- What a run changed about memories that were there before it, with what to put back on an undo.
CREATE TABLE source_change (
    run INTEGER NOT NULL REFERENCES source_run (id) ON DELETE CASCADE,
    memory INTEGER NOT NULL REFERENCES memory (row) ON DELETE CASCADE,
    source TEXT NOT NULL,
    removal INTEGER NOT NULL,
    stated TEXT NOT NULL,
    lifecycle TEXT NOT NULL,
    PRIMARY KEY (run, memory, source)
) WITHOUT ROWID;
CREATE INDEX source_change_memory ON source_change (memory);

-- A record that has to go from its source too. It outlives its memory, so it holds only keyed hashes, a place
-- and, where the record's id is a UUID and so names nobody, that id.
CREATE TABLE source_duty (
    source TEXT NOT NULL,
    key BLOB NOT NULL,
    digest BLOB NOT NULL,
    case_id TEXT NOT NULL,
    cause TEXT NOT NULL,
    format TEXT NOT NULL,
    erasable INTEGER NOT NULL,
    place TEXT NOT NULL,
    uuid TEXT,
    owed_at INTEGER NOT NULL,
    settled TEXT,
    settled_at INTEGER,
    caveats TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (source, key, digest, case_id)
) WITHOUT ROWID;
CREATE INDEX source_duty_case ON source_duty (case_id);
