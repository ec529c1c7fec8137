package dev.memwarden.engine.backup;

import dev.memwarden.engine.text.Texts;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * What a restore did.
 *
 * @param memories how many the vault now holds
 * @param erased memories in the backup that later erasures removed again
 * @param warnings what could not be carried over, in words for people
 */
public record Restored(
        Instant backupAt,
        long memories,
        long erased,
        long quarantined,
        long restricted,
        long held,
        List<String> warnings) {
    /** In words for people. */
    public String summary() {
        return "Restored the backup of " + backupAt.truncatedTo(ChronoUnit.SECONDS)
                + ". The vault has verified, and holds "
                + Texts.count(memories, "memory", "memories") + ". Applied again: " + erased + " erased, " + quarantined
                + " quarantined, " + restricted + " restricted, " + held + " held.";
    }
}
