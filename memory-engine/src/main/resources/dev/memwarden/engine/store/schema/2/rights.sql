-- Holds, restrictions and retention.
CREATE INDEX measure_in_force ON measure (kind) WHERE released_at IS NULL;
