-- Where a backup was written, so that an erasure can update the ledger beside it, and how many entries that had then.
ALTER TABLE vault_copy ADD COLUMN location TEXT;
ALTER TABLE vault_copy ADD COLUMN ledger_entries INTEGER;

-- What waits for a second officer. The digest is a keyed hash of exactly what is to be done; officers are slot ids.
CREATE TABLE proposal (
    id TEXT PRIMARY KEY,
    act TEXT NOT NULL,
    digest TEXT NOT NULL,
    detail TEXT NOT NULL,
    proposer TEXT NOT NULL,
    proposed_at INTEGER NOT NULL,
    approver TEXT
) WITHOUT ROWID;

-- A wish to end the second-officer rule becomes a proposal, whose waiting period starts now.
INSERT INTO proposal (id, act, digest, detail, proposer, proposed_at)
SELECT lower(hex(randomblob(8))), 'end_rule', '', '', value, strftime('%s', 'now') * 1000
FROM setting WHERE key = 'privacy.second_officer_off_asked_by';
DELETE FROM setting WHERE key = 'privacy.second_officer_off_asked_by';

-- So does a wish to release a hold.
INSERT INTO proposal (id, act, digest, detail, proposer, proposed_at)
SELECT lower(hex(randomblob(8))), 'release_hold', id, 'Held for: ' || reason, release_asked_by, strftime('%s', 'now') * 1000
FROM measure WHERE release_asked_by IS NOT NULL AND released_at IS NULL;
ALTER TABLE measure DROP COLUMN release_asked_by;

-- A restore used to record a rectification as an erasure. Only a rectification answers no request.
DELETE FROM erasure
WHERE pending IS NULL AND report = '' AND id IN (SELECT id FROM ledger_entry WHERE body ->> '$.request' = '');

-- What an import's latest run did with each file, table and field. A name can be a person's.
CREATE TABLE source_account (
    run INTEGER NOT NULL REFERENCES source_run (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    format TEXT NOT NULL,
    name TEXT NOT NULL,
    fate TEXT NOT NULL,
    reason TEXT NOT NULL,
    count INTEGER NOT NULL
);
CREATE INDEX source_account_run ON source_account (run);

-- The memories that were acknowledged before the models ran. Every read for an agent looks here.
CREATE INDEX index_entry_waiting ON index_entry (model) WHERE model = 0;

-- The vectors that a change of model has gathered so far, packed as in index_vector.
CREATE TABLE next_vector (
    memory INTEGER PRIMARY KEY REFERENCES memory (row) ON DELETE CASCADE,
    model INTEGER NOT NULL,
    vectors BLOB NOT NULL
);
