-- What an officer ruled for one item of a request for access. Text is what is given of a redacted item.
CREATE TABLE disclosure_ruling (
    memory INTEGER NOT NULL REFERENCES memory (row) ON DELETE CASCADE,
    request TEXT NOT NULL,
    action TEXT NOT NULL,
    text TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (memory, request)
);

-- When an officer recorded that no copy of an export is left with the controller.
ALTER TABLE export ADD COLUMN destroyed_at INTEGER;
