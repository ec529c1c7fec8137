package dev.memwarden.engine.threats;

import dev.memwarden.engine.Severity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the vault stands after a scan.
 *
 * @param scanned every memory that this scan, or an earlier one with the same detectors, has looked at
 * @param examined those that this scan had to read
 * @param flagged those with a poisoning finding of medium or high severity that no officer has released
 * @param worst the highest severity of any finding of any kind that no officer has released; null if there is none
 * @param failed the detectors that threw or stalled. The next scan tries the same memories again
 */
public record ScanResult(
        long scanned,
        long examined,
        long flagged,
        long quarantined,
        @Nullable Severity worst,
        List<String> failed) {}
