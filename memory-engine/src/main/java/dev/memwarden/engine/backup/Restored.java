package dev.memwarden.engine.backup;

import dev.memwarden.engine.Api;
import java.time.Instant;
import java.util.List;

/**
 * What a restore did.
 *
 * @param memories how many the vault now holds
 * @param erased memories in the backup that later erasures removed again
 * @param warnings what could not be carried over, in words for people
 */
@Api
public record Restored(
        Instant backupAt,
        long memories,
        long erased,
        long quarantined,
        long restricted,
        long held,
        List<String> warnings) {}
