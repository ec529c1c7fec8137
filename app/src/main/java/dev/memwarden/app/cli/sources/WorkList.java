package dev.memwarden.app.cli.sources;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.app.documents.WorkLists;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.sources.ErasurePlan;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "work-list",
        description = "List the records that still have to be deleted in other systems. A later sync confirms it.")
final class WorkList extends VaultCommand {
    @Parameters(arity = "0..1", paramLabel = "SOURCE", description = SourceNames.HELP + " Default: all.")
    private @Nullable String name;

    @Option(names = "--out", paramLabel = "FILE", description = "Write it as CSV.")
    private @Nullable Path file;

    @Override
    protected int run(Vault vault) {
        List<ErasurePlan> plans = SourceNames.owing(vault.sources(), name).stream()
                .flatMap(source -> vault.sources().planErasure(source.id(), out().progress()).stream())
                .toList();
        List<List<String>> rows = WorkLists.rows(plans);
        for (List<String> row : rows) {
            ObjectNode json = Json.object();
            IntStream.range(0, row.size()).forEach(at -> json.put(WorkLists.COLUMNS.get(at), row.get(at)));
            out().json(json);
        }
        if (file != null) {
            WorkLists.write(vault.outputs(), file, plans);
        } else {
            out().table(
                            WorkLists.COLUMNS.stream()
                                    .map(column -> column.toUpperCase(Locale.ROOT))
                                    .toList(),
                            rows,
                            row -> row);
        }
        out().line(Texts.count(rows.size(), "record", "records") + " to delete.");
        return ExitStatus.DONE;
    }
}
