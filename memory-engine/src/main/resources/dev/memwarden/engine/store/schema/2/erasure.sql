-- Whom the sources are still searched for, encrypted. It goes when the case closes.
ALTER TABLE erasure ADD COLUMN subject BLOB;

-- The erasure that took the user out of the options, under which the import's later records are owed.
ALTER TABLE source_import ADD COLUMN erased_under TEXT;

-- Set when an erasure removed the file itself, so that it is not missed afterwards.
ALTER TABLE source_import ADD COLUMN removed_at INTEGER;

-- What the latest raw search of an import showed for an erasure: a row for the import, and one for each file in it
-- that holds the person or could not be searched. Places and obstacles are set apart by line breaks.
CREATE TABLE source_trace (
    erasure   TEXT NOT NULL,
    import    TEXT NOT NULL,
    source    TEXT NOT NULL,
    file      TEXT NOT NULL,
    certain   INTEGER NOT NULL,
    possible  INTEGER NOT NULL,
    places    TEXT NOT NULL,
    obstacles TEXT NOT NULL,
    left_out  TEXT NOT NULL,
    PRIMARY KEY (erasure, import, source)
) WITHOUT ROWID;

-- What still held deleted rows after the latest erasure on a server, in our own words, a line each.
ALTER TABLE source_import ADD COLUMN unreached TEXT;
