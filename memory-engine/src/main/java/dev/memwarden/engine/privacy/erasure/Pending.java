package dev.memwarden.engine.privacy.erasure;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.store.MemoryRow;
import java.util.HexFormat;
import java.util.List;

/**
 * All that an erasure needs in order to finish after a crash. It names the subject, so it is kept encrypted, where the
 * search of the pages does not trip over it, and is deleted last.
 *
 * @param position the newest memory that the search saw
 * @param spellings the subject's identifiers as they were found written
 * @param certifies false when an erasure is applied again after a restore, since it has its certificate
 */
record Pending(
        @JsonProperty("entry") LedgerEntry entry,
        @JsonProperty("subject") Subject subject,
        @JsonProperty("position") long position,
        @JsonProperty("spellings") List<String> spellings,
        @JsonProperty("rewrites") List<Rewrite> rewrites,
        @JsonProperty("certifies") boolean certifies) {

    String id() {
        return entry.id();
    }

    Pending alsoErasing(List<MemoryRow> rows) {
        LedgerEntry wider = entry.alsoErasing(
                rows.stream().map(MemoryRow::id).toList(),
                rows.stream()
                        .map(row -> HexFormat.of().formatHex(row.fingerprint()))
                        .toList());
        return new Pending(wider, subject, position, spellings, rewrites, certifies);
    }
}
