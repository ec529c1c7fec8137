package dev.memwarden.app.messages;

import dev.memwarden.engine.sources.ErasurePlan;
import dev.memwarden.engine.text.Texts;
import java.util.List;
import java.util.Optional;

/** What a preview says of records that are partly other people's and still go whole from their source. */
public final class SharedRecordWords {
    private SharedRecordWords() {}

    public static Optional<String> warning(List<ErasurePlan> plans) {
        long count = plans.stream().mapToLong(ErasurePlan::withOthersPart).sum();
        return count == 0
                ? Optional.empty()
                : Optional.of(
                        Texts.count(count, "record goes", "records go")
                                + " whole, with other people's part, which only the vault keeps. A record with a vector, or one made of several fields, cannot be cut there.");
    }
}
