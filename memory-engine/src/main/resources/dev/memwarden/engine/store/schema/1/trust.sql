-- What a detector saw. A reason quotes nothing, and "related" holds opaque memory ids set apart by commas.
-- The basis says what replaces it: 'text' the next screening, 'vault' its detector's next report, 'hold' nothing.
CREATE TABLE finding (
  memory INTEGER NOT NULL REFERENCES memory (row) ON DELETE CASCADE,
  basis TEXT NOT NULL,
  detector TEXT NOT NULL,
  version INTEGER NOT NULL,
  kind TEXT NOT NULL,
  severity TEXT NOT NULL,
  reason TEXT NOT NULL,
  field TEXT,
  span_start INTEGER,
  span_end INTEGER,
  related TEXT NOT NULL
);
CREATE INDEX finding_memory ON finding (memory);

-- The review queue. "by_policy" marks a quarantine that the policy made, and so may lift again.
CREATE TABLE threat (
  memory INTEGER PRIMARY KEY REFERENCES memory (row) ON DELETE CASCADE,
  incident TEXT NOT NULL,
  detector TEXT NOT NULL,
  severity INTEGER NOT NULL,
  reason TEXT NOT NULL,
  found_at INTEGER NOT NULL,
  by_policy INTEGER NOT NULL
);
CREATE INDEX threat_incident ON threat (incident);

-- An officer's last word on a memory. Who, when and why are in the audit entry.
CREATE TABLE trust_decision (
  memory INTEGER PRIMARY KEY REFERENCES memory (row) ON DELETE CASCADE,
  ruling TEXT NOT NULL,
  entry INTEGER NOT NULL
);

-- How many other independent sources state the same fact.
CREATE TABLE corroboration (
  memory INTEGER PRIMARY KEY REFERENCES memory (row) ON DELETE CASCADE,
  sources INTEGER NOT NULL
);

-- What the trust of a source's memories of one origin is multiplied by. No row means a clean record.
CREATE TABLE track_record (
  source TEXT NOT NULL,
  origin TEXT NOT NULL,
  factor REAL NOT NULL,
  PRIMARY KEY (source, origin)
) WITHOUT ROWID;

-- An undo of poisoning, with what is needed to take it back.
CREATE TABLE remedy (id TEXT PRIMARY KEY, at INTEGER NOT NULL, entry INTEGER NOT NULL, reverted_at INTEGER) WITHOUT ROWID;

-- "lookalike" marks a memory that the undo only sent for review. The other columns are its state before the undo.
CREATE TABLE remedy_item (
  remedy TEXT NOT NULL REFERENCES remedy (id),
  memory INTEGER NOT NULL REFERENCES memory (row) ON DELETE CASCADE,
  lookalike INTEGER NOT NULL,
  quarantined INTEGER NOT NULL,
  by_policy INTEGER NOT NULL,
  ruling TEXT,
  entry INTEGER,
  PRIMARY KEY (remedy, memory)
) WITHOUT ROWID;
CREATE INDEX remedy_item_memory ON remedy_item (memory);
