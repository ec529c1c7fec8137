package dev.memwarden.engine.backup;

import dev.memwarden.engine.text.Texts;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * What a restore would lose, to be shown before anyone is asked.
 *
 * @param lost the vault's memories that the backup lacks, without those derived from them
 * @param held how many of those are under a legal hold
 * @param auditEntry the last one when they were counted; anything written later stops the restore
 */
public record RestorePlan(Instant backupAt, Replaces replaces, long lost, long held, long auditEntry) {

    /** What is in the folder now. */
    public enum Replaces {
        NOTHING,
        VAULT,
        UNREADABLE_VAULT
    }

    /** In words for people. */
    public String summary() {
        String backup = "The backup is of " + backupAt.truncatedTo(ChronoUnit.SECONDS) + ". ";
        return backup
                + switch (replaces) {
                    case NOTHING -> "There is nothing here to lose.";
                    case UNREADABLE_VAULT ->
                        "The vault here cannot be read, so what was written since cannot be counted. All of it would be lost.";
                    case VAULT ->
                        lost == 0
                                ? "It lacks none of this vault's memories."
                                : Texts.count(lost, "memory", "memories") + " written since would be lost"
                                        + (held == 0 ? "." : ", " + held + " under a legal hold.");
                };
    }
}
