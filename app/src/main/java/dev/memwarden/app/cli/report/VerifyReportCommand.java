package dev.memwarden.app.cli.report;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.PlainCommand;
import dev.memwarden.app.documents.report.Reports;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code memwarden report verify}. */
@Command(name = "verify", description = "Check a report's signed twin, and the PDF against it. Needs no vault.")
final class VerifyReportCommand extends PlainCommand {
    @Parameters(paramLabel = "TWIN", description = "The report's JSON file.")
    private Path twin = Path.of("");

    @Option(names = "--pdf", paramLabel = "FILE", description = "The PDF that came with it.")
    private @Nullable Path pdf;

    @Override
    protected int run() throws IOException {
        Reports.Checked checked = Reports.check(twin, pdf);
        out().json(Json.object()
                .put("valid", checked.valid())
                .put("fingerprint", checked.fingerprint())
                .put("problem", checked.problem()));
        out().line(
                        checked.valid()
                                ? "Valid. Compare the key's fingerprint with the one you were given: "
                                        + checked.fingerprint()
                                : "Not valid. " + checked.problem());
        return checked.valid() ? ExitStatus.DONE : ExitStatus.PROBLEM_FOUND;
    }
}
