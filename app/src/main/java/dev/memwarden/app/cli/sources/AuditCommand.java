package dev.memwarden.app.cli.sources;

import dev.memwarden.app.cli.BaseCommand;
import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.ScopeOptions;
import dev.memwarden.app.documents.report.Coverage;
import dev.memwarden.app.documents.report.Reports;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.files.Destinations;
import dev.memwarden.engine.files.OutputFiles;
import dev.memwarden.engine.files.Scratch;
import dev.memwarden.engine.sources.ImportReport;
import dev.memwarden.engine.sources.SourceInfo;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.threats.ScanResult;
import dev.memwarden.readers.postgres.PostgresAddress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "audit",
        description = "Import into a throwaway vault and scan it. Exits 1 if anything is flagged. Needs no vault.")
final class AuditCommand extends BaseCommand {
    private static final int SHOWN = 200;

    @Parameters(
            arity = "0..*",
            paramLabel = "PATH",
            description = "A file, a folder, an archive or another vault's backup.")
    private List<String> paths = List.of();

    @Option(
            names = "--discover",
            description = "Audit every store that \"discover\" finds: under each PATH, else in your home.")
    private boolean discover;

    @Option(names = "--out", paramLabel = "FILE", description = "Write the audit report there, as a PDF.")
    private @Nullable Path report;

    @Mixin
    private ScopeOptions scopeOptions = new ScopeOptions();

    @Mixin
    private ReadingOptions reading = new ReadingOptions();

    @Override
    protected int run() throws IOException {
        refuse("An audit uses a throwaway vault", "--vault", "--key-file");
        if (discover) {
            paths = (paths.isEmpty()
                            ? Stream.of(Optional.<Path>empty())
                            : paths.stream().map(path -> Optional.of(Path.of(path))))
                    .flatMap(folder -> DiscoverCommand.find(folder.orElse(null), terminal(), out()).stream())
                    .map(store -> store.path().toString())
                    .distinct()
                    .toList();
            if (paths.isEmpty()) {
                throw VaultException.badInput("No agent memory was found in the known places, so nothing was audited.");
            }
        } else if (paths.isEmpty()) {
            throw wrongUsage("Name a PATH, or find the stores with --discover.");
        }
        if (report != null) {
            List<Path> read =
                    paths.stream().map(path -> Destinations.real(Path.of(path))).toList();
            new OutputFiles(read::contains).check(report);
        }
        if (paths.stream().anyMatch(PostgresAddress::isAddress)) {
            // A throwaway vault would not have the setting that forbids connections.
            throw wrongUsage("A server is read only into a vault of your own: use \"import\", then \"scan\".");
        }
        ImportOptions options = reading.over(scopeOptions.scope(), this::wrongUsage);
        try (Scratch scratch = new Scratch();
                Credential unknown =
                        Credential.passphrase((UUID.randomUUID() + " " + UUID.randomUUID()).toCharArray());
                Vault vault = Vault.create(scratch.next(), unknown, options()).vault()) {
            return audit(vault, options);
        }
    }

    private int audit(Vault vault, ImportOptions options) {
        ImportSummary summary = new ImportSummary(out(), paths.size() > 1);
        for (String path : paths) {
            summary.attempt(path, () -> {
                ImportReport read =
                        vault.sources().importFrom(SourceSecrets.locate(path, terminal()), options, out().progress());
                summary.add(path, read);
                // A store that was found may well be empty.
                if (!discover && read.counts().read() + read.accounting().unknown() == 0) {
                    throw VaultException.badInput("No record was read, so nothing was audited.");
                }
            });
        }
        ScanResult scan = vault.trust().scan(out().progress());
        ObjectNode json = summary.finish().put("flagged", scan.flagged());
        listFindings(vault, json.putArray("findings"));
        out().line(Texts.count(scan.flagged(), "memory is", "memories are") + " flagged.");
        scan.failed()
                .forEach(detector ->
                        out().note("Warning: the detector " + detector + " failed, so the audit is incomplete."));
        if (report != null) {
            json.put(
                    "report",
                    new Reports(vault)
                            .write(report, Coverage.EVERYTHING, out().progress())
                            .pdf()
                            .toString());
            out().line("Report: " + report);
        }
        out().json(json);
        return scan.flagged() > 0 || !scan.failed().isEmpty() ? ExitStatus.PROBLEM_FOUND : summary.exitStatus();
    }

    /** The vault is about to go, so each finding names its place in the source. */
    private void listFindings(Vault vault, ArrayNode findings) {
        Map<String, String> names = vault.memories().sourceNames();
        for (SourceInfo source : vault.sources().list()) {
            for (Memory memory : vault.sources().suspects(source.id(), SHOWN)) {
                vault.trust().findings(memory.id()).stream()
                        .filter(Finding::flags)
                        .findFirst()
                        .ifPresent(finding -> findings.addObject()
                                .put("file", names.get(memory.source()))
                                .put(
                                        "where",
                                        vault.sources().placesOf(memory.id()).get(memory.source()))
                                .put("severity", Texts.word(finding.severity()))
                                .put("reason", finding.reason())
                                .put("text", Texts.head(memory.text(), 500)));
            }
        }
        List<String> fields = List.of("file", "where", "severity", "reason", "text");
        out().table(
                        List.of("FILE", "PLACE", "SEVERITY", "WHY", "TEXT"),
                        findings.valueStream().toList(),
                        finding -> fields.stream()
                                .map(field -> finding.path(field).asString(""))
                                .toList());
    }
}
