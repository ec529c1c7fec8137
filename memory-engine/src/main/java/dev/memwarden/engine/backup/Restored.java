package dev.memwarden.engine.backup;

import dev.memwarden.engine.text.Texts;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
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
        List<String> warnings) {

    /** In words for people. */
    public String summary() {
        return "Restored the backup of " + backupAt.truncatedTo(ChronoUnit.SECONDS)
                + ". The vault has verified, and holds " + Texts.count(memories, "memory", "memories") + ". "
                + (lost == 0 ? "" : "It lost " + Texts.count(lost, "memory", "memories") + " written since. ")
                + "Applied again: " + erased + " erased, " + quarantined + " quarantined, " + restricted
                + " restricted, " + held
                + " held. The erasure ledger is as of " + ledgerAsOf.truncatedTo(ChronoUnit.SECONDS) + ".";
    }
}
