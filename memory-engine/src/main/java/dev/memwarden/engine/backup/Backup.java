package dev.memwarden.engine.backup;

import dev.memwarden.engine.Api;
import java.nio.file.Path;
import java.time.Instant;

/**
 * A backup that has been written and verified.
 *
 * @param ledger the erasure ledger, exported beside it
 */
@Api
public record Backup(String id, Instant at, long memories, long bytes, Path ledger) {}
