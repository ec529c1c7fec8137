package dev.memwarden.app.cli.sources;

import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.sources.format.ImportOptions;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Import files, folders or archives of agent memory. The format is told from the content.")
final class ImportCommand extends VaultCommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", description = "A file, a folder or an archive.")
    private List<String> paths = List.of();

    @Mixin
    private ReadingOptions reading = new ReadingOptions();

    @Override
    protected int run(Vault vault) {
        ImportOptions options = reading.over(scopeOptions().scope());
        ImportSummary summary = new ImportSummary(out(), paths.size() > 1);
        for (String path : paths) {
            summary.add(path, vault.sources().importFrom(Path.of(path), options, out().progress()));
        }
        out().json(summary.finish());
        return summary.exitStatus();
    }
}
