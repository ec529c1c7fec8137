-- A row for each facet of a filter that an officer saved. Names and values may name someone, so erasure looks here.
CREATE TABLE saved_filter (
    name TEXT NOT NULL,
    facet TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (name, facet)
) WITHOUT ROWID;
