package dev.memwarden.app.cli.sources;

import dev.memwarden.app.cli.ScopedCommand;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.DateOrder;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.connector.Mapping;
import dev.memwarden.engine.sources.ImportPreview;
import dev.memwarden.engine.sources.ImportReport;
import dev.memwarden.engine.sources.Locator;
import dev.memwarden.engine.sources.SourceInfo;
import dev.memwarden.engine.sources.Sources;
import dev.memwarden.engine.text.Texts;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description =
                "Import agent memory from files, folders, archives or PostgreSQL. The format is told from the content.")
final class ImportCommand extends ScopedCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A file, a folder, an archive, another vault's backup, or"
                    + " postgresql://user@host/database. A password comes from $MEMWARDEN_SOURCE_PASSWORD.")
    private List<String> paths = List.of();

    @Option(names = "--preview", description = "Show how the first records are understood, and store nothing.")
    private boolean previewOnly;

    @Mixin
    private ReadingOptions reading = new ReadingOptions();

    @Override
    protected int run(Vault vault) {
        ImportOptions options = reading.over(scopeOptions().scope(), this::wrongUsage);
        ImportSummary summary = new ImportSummary(out(), paths.size() > 1);
        try {
            paths.forEach(path -> summary.attempt(path, () -> read(vault.sources(), path, options, summary)));
        } catch (VaultException fault) {
            out().json(summary.brokenOff(fault));
            throw fault;
        }
        out().json(previewOnly ? summary.details() : summary.finish());
        return summary.exitStatus();
    }

    private void read(Sources sources, String path, ImportOptions options, ImportSummary summary) {
        Locator locator = SourceSecrets.locate(path, terminal());
        try {
            if (previewOnly) {
                show(path, sources.preview(locator, options, out().progress()), summary);
            } else {
                summary.add(path, sources.importFrom(locator, confirmed(sources, locator, options), out().progress()));
            }
        } finally {
            locator.wipe();
        }
    }

    private void show(String path, ImportPreview preview, ImportSummary summary) {
        summary.add(path, preview.report());
        preview.samples()
                .forEach(sample -> summary.details()
                        .withArray("samples")
                        .addObject()
                        .put("where", sample.place())
                        .put("sourceId", sample.draft().sourceId())
                        .put("user", sample.draft().scope().user())
                        .put("text", sample.draft().text()));
        out().table(
                        List.of("PLACE", "USER", "ORIGIN", "TIME", "TEXT"),
                        preview.samples(),
                        sample -> Arrays.asList(
                                sample.place(),
                                sample.draft().scope().user(),
                                sample.draft().origin(),
                                sample.draft().createdAt(),
                                sample.draft().text()));
        out().line((preview.whole() ? "" : "More than ") + Texts.count(preview.records(), "record", "records")
                + " understood. Nothing was stored.");
    }

    /** A person at a terminal is asked about what had to be guessed. A pipe cannot be read twice. */
    private ImportOptions confirmed(Sources sources, Locator locator, ImportOptions options) {
        if (!terminal().interactive()
                || locator.kind() != SourceInfo.Kind.FILE
                || paths.stream().anyMatch(path -> path.startsWith("/dev/"))) {
            return options;
        }
        ImportReport seen = sources.preview(locator, options, out().progress()).report();
        List<String> guesses = seen.mappings().stream()
                .filter(Mapping::guessed)
                .map(Mapping::describe)
                .distinct()
                .toList();
        if (!guesses.isEmpty()
                && !terminal().confirm(Texts.visible("Import with the mapping " + String.join("; ", guesses) + "?"))) {
            throw VaultException.badInput("Nothing was imported. Correct the mapping with --map FIELD=COLUMN.");
        }
        if (seen.needsDateOrder() && terminal().confirm("Does the day come first, so that 01/02 is 1 February?")) {
            return options.withDateOrder(DateOrder.DAY_FIRST);
        }
        boolean monthFirst =
                seen.needsDateOrder() && terminal().confirm("Does the month come first, so that 01/02 is 2 January?");
        return monthFirst ? options.withDateOrder(DateOrder.MONTH_FIRST) : options;
    }
}
