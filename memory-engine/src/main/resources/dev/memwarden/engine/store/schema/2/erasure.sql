-- Whom the sources are still searched for, encrypted. It goes when the case closes.
ALTER TABLE erasure ADD COLUMN subject BLOB;
