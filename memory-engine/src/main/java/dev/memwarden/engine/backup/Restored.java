package dev.memwarden.engine.backup;

import java.time.Instant;
import java.util.List;

/**
 * What a restore did.
 *
 * @param memories how many the vault now holds
 * @param lost the replaced vault's memories that the backup lacked, as far as they could be counted
 * @param erased memories in the backup that later erasures removed again
 * @param ledgerAsOf until when the ledger is known to list every erasure
 * @param warnings what could not be carried over, in words for people
 */
public record Restored(
        Instant backupAt,
        long memories,
        long lost,
        long erased,
        long quarantined,
        long restricted,
        long held,
        Instant ledgerAsOf,
        List<String> warnings) {}
