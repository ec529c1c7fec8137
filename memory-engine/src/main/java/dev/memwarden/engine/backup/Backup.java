package dev.memwarden.engine.backup;

import java.nio.file.Path;
import java.time.Instant;

/**
 * A backup that has been written and verified.
 *
 * @param ledger the erasure ledger, exported beside it
 */
public record Backup(String id, Instant at, long memories, long bytes, Path ledger) {}
