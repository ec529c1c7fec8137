-- How far a hook has read each transcript. The id is a keyed hash of scope and path; the state holds no text.
CREATE TABLE host_bookmark (id TEXT PRIMARY KEY, state TEXT NOT NULL) WITHOUT ROWID;
