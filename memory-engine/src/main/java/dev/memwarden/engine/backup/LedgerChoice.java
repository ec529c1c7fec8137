package dev.memwarden.engine.backup;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a restore learns of the erasures since the backup. The vault's own ledger is always used if it is there.
 *
 * @param file an exported ledger to apply as well
 * @param mayDoWithout whether to go on with no ledger but the backup's own, which is audited
 */
public record LedgerChoice(@Nullable Path file, boolean mayDoWithout) {
    public static final LedgerChoice VAULTS_OWN = new LedgerChoice(null, false);
    public static final LedgerChoice WITHOUT = new LedgerChoice(null, true);

    public static LedgerChoice from(Path file) {
        return new LedgerChoice(file, false);
    }
}
