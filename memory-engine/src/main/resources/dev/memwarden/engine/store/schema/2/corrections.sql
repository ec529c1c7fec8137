-- An officer's ruling that a later statement does not end an earlier one. What has ended is computed, never stored.
CREATE TABLE kept_statement (
    correction INTEGER NOT NULL REFERENCES memory (row) ON DELETE CASCADE,
    memory INTEGER NOT NULL REFERENCES memory (row) ON DELETE CASCADE,
    PRIMARY KEY (correction, memory)
) WITHOUT ROWID;
CREATE INDEX kept_statement_memory ON kept_statement (memory);
