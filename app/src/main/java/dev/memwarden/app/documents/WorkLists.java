package dev.memwarden.app.documents;

import dev.memwarden.engine.files.OutputFiles;
import dev.memwarden.engine.sources.ErasurePlan;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import java.util.List;

/** The ids to delete in another system, for whoever runs it. A work list holds no memory text. */
public final class WorkLists {
    public static final List<String> COLUMNS = List.of("source", "format", "place", "id", "user", "session", "why");

    private WorkLists() {}

    /** One row for each record, with the values of {@link #COLUMNS}. */
    public static List<List<String>> rows(List<ErasurePlan> plans) {
        return plans.stream()
                .flatMap(plan -> plan.items().stream()
                        .map(item -> List.of(
                                plan.name(),
                                plan.format(),
                                item.place(),
                                item.id(),
                                item.user(),
                                item.session(),
                                Texts.word(item.why()))))
                .toList();
    }

    /** Writes them as CSV, and returns how many there are. */
    public static long write(OutputFiles outputs, Path file, List<ErasurePlan> plans) {
        return CsvWriter.write(outputs, file, COLUMNS, rows(plans));
    }
}
