-- What ranking needs of each memory, narrow and ordered by space, so that one user's index loads from adjacent pages.
CREATE TABLE index_entry (
    space INTEGER NOT NULL,
    memory INTEGER NOT NULL REFERENCES memory (row) ON DELETE CASCADE,
    status TEXT NOT NULL,
    trust REAL NOT NULL,
    model INTEGER NOT NULL,
    traits BLOB NOT NULL,
    codes BLOB NOT NULL,
    PRIMARY KEY (space, memory)
) WITHOUT ROWID;
CREATE UNIQUE INDEX index_entry_memory ON index_entry (memory);

CREATE TRIGGER index_entry_follows AFTER UPDATE OF status, trust ON memory BEGIN
    UPDATE index_entry SET status = new.status, trust = new.trust WHERE space = new.space AND memory = new.row;
END;

-- Checking a vector against its text would take as long as an import, so it is sealed, with its entry's traits and codes.
CREATE TABLE index_vector (
    memory INTEGER PRIMARY KEY REFERENCES memory (row) ON DELETE CASCADE,
    model INTEGER NOT NULL,
    seal BLOB NOT NULL,
    vectors BLOB NOT NULL
);

-- Each term is followed by one blank. FTS5 can only delete the very terms that it was given, so they are kept.
CREATE TABLE index_terms (
    memory INTEGER PRIMARY KEY REFERENCES memory (row) ON DELETE CASCADE,
    tag TEXT NOT NULL,
    terms TEXT NOT NULL
);

-- Every term ends in its space's opaque tag, so a user's posting lists do not grow with other users' memories.
CREATE VIEW tagged_terms AS SELECT memory, replace(terms, ' ', tag || ' ') AS terms FROM index_terms;

CREATE VIRTUAL TABLE keyword USING fts5 (
    terms, content = tagged_terms, content_rowid = memory, tokenize = ascii, detail = none, columnsize = 0
);

CREATE TRIGGER keyword_follows AFTER DELETE ON index_terms BEGIN
    INSERT INTO keyword (keyword, rowid, terms) VALUES ('delete', old.memory, replace(old.terms, ' ', old.tag || ' '));
END;

-- Who was served what. "space", "agent" and "session" are the reader's, and "actor" is the key slot. No query is kept:
-- "sketch" is the signs of 64 of its vector's numbers, enough to tell unrelated queries apart. "rank" counts from 1,
-- and is 0 for the stable part of a context.
CREATE TABLE served (
    number INTEGER PRIMARY KEY,
    memory INTEGER NOT NULL REFERENCES memory (row) ON DELETE CASCADE,
    at INTEGER NOT NULL,
    actor TEXT NOT NULL,
    space INTEGER NOT NULL,
    agent TEXT,
    session TEXT,
    rank INTEGER NOT NULL,
    sketch INTEGER
);
CREATE INDEX served_memory ON served (memory);
CREATE INDEX served_reader ON served (space, session);
