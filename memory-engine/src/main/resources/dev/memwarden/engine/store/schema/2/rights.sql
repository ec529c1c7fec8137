CREATE INDEX measure_in_force ON measure (kind) WHERE released_at IS NULL;

-- A keyed hash of the one tenant whose accounts it covers, or empty for every tenant.
ALTER TABLE measure ADD COLUMN tenant TEXT NOT NULL DEFAULT '';

-- The person whom it follows into later writes, encrypted. It goes on release.
ALTER TABLE measure ADD COLUMN subject BLOB;

-- Why a memory is restricted or held: the id of a measure, 'officer' or 'retention'. The flags are computed from these.
-- Rows name a memory by its id and are lifted, not deleted, so that they still decide after a restore.
CREATE TABLE cause (
    memory TEXT NOT NULL,
    cause TEXT NOT NULL,
    lifted INTEGER NOT NULL,
    PRIMARY KEY (memory, cause)
) WITHOUT ROWID;
CREATE INDEX cause_memories ON cause (cause) WHERE NOT lifted;

-- Format 1 has only the flag, but its audit log tells what an officer restricted by hand. Later versions inherited it.
INSERT INTO cause
SELECT id, 'officer', action = 'memory.unrestrict' FROM (
    SELECT later.id, audit.action, max(audit.number) FROM audit
    JOIN memory ruled ON ruled.row = audit.memory
    JOIN memory later ON later.row IN (
        SELECT ruled.row UNION ALL
        SELECT row FROM memory
        WHERE first_id = ruled.first_id AND version > 1 AND version > ruled.version AND stored_at >= audit.at)
    WHERE audit.action IN ('memory.restrict', 'memory.unrestrict')
    GROUP BY later.id);

-- The measures' own causes take the vault's keys, so they are worked out when it opens.
INSERT INTO setting SELECT 'privacy.causes_owed', 'true'
WHERE EXISTS (SELECT 1 FROM measure) OR EXISTS (SELECT 1 FROM memory WHERE status IN ('restricted', 'quarantined') AND restricted);

-- Imported records that retention removed, so that a sync does not bring them back. Covers is a keyed hash of the rule's filter.
CREATE TABLE expired_record (
    fingerprint BLOB NOT NULL,
    covers TEXT NOT NULL,
    said_at INTEGER NOT NULL,
    PRIMARY KEY (fingerprint, covers)
) WITHOUT ROWID;
