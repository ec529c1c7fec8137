-- A slot is what competes for being true: (space, subject_key, relation, slot). The column `slot` is empty for a
-- relation that has one value at a time, names what is counted in "2 kids", and else repeats the value.

-- The parts of a fact. Keys are folded names; `value` is the object's key, with the date if the fact is an event.
CREATE TABLE triple (
    memory INTEGER PRIMARY KEY REFERENCES memory (row) ON DELETE CASCADE,
    space INTEGER NOT NULL,
    subject_key TEXT NOT NULL,
    relation TEXT NOT NULL,
    slot TEXT NOT NULL,
    value TEXT NOT NULL,
    object_key TEXT NOT NULL,
    subject TEXT NOT NULL,
    object TEXT NOT NULL,
    own INTEGER NOT NULL,
    retracted INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX triple_slot ON triple (space, subject_key, relation, slot);
CREATE INDEX triple_relation ON triple (space, subject_key, relation);
CREATE INDEX triple_object ON triple (space, object_key);

-- What one turn says about a slot. A denial has no fact. "From Seattle to Berlin" ends Seattle only while its
-- successor, Berlin, stands. `wording` is the turn's own object, if `value` was taken from a fact that it restates.
CREATE TABLE claim (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    turn INTEGER NOT NULL REFERENCES memory (row) ON DELETE CASCADE,
    fact INTEGER REFERENCES triple (memory) ON DELETE CASCADE,
    successor INTEGER REFERENCES triple (memory) ON DELETE CASCADE,
    space INTEGER NOT NULL,
    subject_key TEXT NOT NULL,
    relation TEXT NOT NULL,
    slot TEXT NOT NULL,
    value TEXT NOT NULL,
    wording TEXT,
    stance TEXT NOT NULL,
    said_at INTEGER NOT NULL,
    date_from INTEGER,
    date_to INTEGER,
    verdict TEXT NOT NULL DEFAULT 'undecided',
    blocked_by INTEGER REFERENCES triple (memory) ON DELETE SET NULL,
    UNIQUE (turn, subject_key, relation, value, stance)
);
CREATE INDEX claim_slot ON claim (space, subject_key, relation, slot, said_at, turn);
CREATE INDEX claim_fact ON claim (fact);
CREATE INDEX claim_successor ON claim (successor) WHERE successor IS NOT NULL;
CREATE INDEX claim_blocked ON claim (blocked_by) WHERE blocked_by IS NOT NULL;

-- Restatements whose fact went with the turn that worded it. They are read again, in their own words.
CREATE TABLE reread (
    turn INTEGER NOT NULL REFERENCES memory (row) ON DELETE CASCADE,
    wording TEXT NOT NULL,
    PRIMARY KEY (turn, wording)
) WITHOUT ROWID;

-- When a fact held. Computed from the claims that stand, again whenever one of them changes.
CREATE TABLE span (
    fact INTEGER NOT NULL REFERENCES triple (memory) ON DELETE CASCADE,
    valid_from INTEGER,
    valid_to INTEGER,
    ended_by INTEGER REFERENCES claim (id) ON DELETE SET NULL
);
CREATE INDEX span_fact ON span (fact);
CREATE INDEX span_ended_by ON span (ended_by) WHERE ended_by IS NOT NULL;

-- Entities that an officer merged.
CREATE TABLE alias (
    space INTEGER NOT NULL,
    alias TEXT NOT NULL,
    canonical TEXT NOT NULL,
    PRIMARY KEY (space, alias)
) WITHOUT ROWID;

-- A name goes with the last fact that holds it.
CREATE TRIGGER alias_orphans AFTER DELETE ON triple BEGIN
    DELETE FROM alias WHERE space = old.space AND EXISTS (
        SELECT 1 FROM (SELECT old.subject_key AS key UNION SELECT old.object_key) gone
        WHERE gone.key IN (alias.alias, alias.canonical)
            AND NOT EXISTS (SELECT 1 FROM triple WHERE space = old.space AND subject_key = gone.key)
            AND NOT EXISTS (SELECT 1 FROM triple WHERE space = old.space AND object_key = gone.key));
END;

-- The durable queue. A topic is a memory's row, a stretch's number or a space. Taking a job moves its due time on, so
-- a job whose worker died or failed comes round again.
CREATE TABLE job (
    kind TEXT NOT NULL,
    topic INTEGER NOT NULL,
    space INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, topic)
) WITHOUT ROWID;
CREATE INDEX job_due ON job (kind, due_at);

-- A session is summarised in stretches of bounded length. Each version of a stretch's summary is listed too.
CREATE TABLE stretch (
    memory INTEGER PRIMARY KEY REFERENCES memory (row) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    session INTEGER,
    is_summary INTEGER NOT NULL
);
CREATE INDEX stretch_number ON stretch (number, is_summary);
CREATE INDEX stretch_session ON stretch (session, number);

-- The heat that use has added to a memory, as of `warmed_at`, and the sum of the host's feedback.
CREATE TABLE heat (
    memory INTEGER PRIMARY KEY REFERENCES memory (row) ON DELETE CASCADE,
    warmth REAL NOT NULL,
    warmed_at INTEGER NOT NULL,
    uses INTEGER NOT NULL,
    feedback INTEGER NOT NULL
);
