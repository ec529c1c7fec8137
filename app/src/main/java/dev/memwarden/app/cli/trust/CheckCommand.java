package dev.memwarden.app.cli.trust;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.MemoryJson;
import dev.memwarden.app.cli.PlainCommand;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiSpan;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.trust.Detectors;
import dev.memwarden.readers.input.Input;
import dev.memwarden.readers.input.JsonLines;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "check",
        description = "Screen each line {id, text} of a file for poisoning and personal data. Needs no vault.")
final class CheckCommand extends PlainCommand {
    @Parameters(paramLabel = "FILE", description = "JSON Lines; - for standard input.")
    private Path file = Path.of("-");

    @Option(names = "--origin", description = "Screen as of this origin. Default: unknown.")
    private Origin origin = Origin.UNKNOWN;

    private int checked;
    private int flagged;
    private int refused;

    @Override
    protected int run() {
        Input input = file.toString().equals("-")
                ? Input.of("standard input", terminal().in())
                : Input.of(file);
        try (Detectors detectors = Detectors.installed()) {
            JsonLines.read(input, line -> check(detectors, line), this::refuse);
        }
        out().line("Checked " + Texts.count(checked, "text", "texts") + ": " + flagged + " flagged.");
        return refused == 0 ? ExitStatus.DONE : ExitStatus.INPUT_REFUSED;
    }

    private void check(Detectors detectors, JsonLines.Line line) {
        Optional<String> text = Stream.of("text", "content", "memory")
                .map(line.value()::path)
                .filter(JsonNode::isString)
                .map(JsonNode::asString)
                .findFirst();
        if (text.isEmpty()) {
            refuse(line.place(), "It has no \"text\".");
            return;
        }
        List<Finding> findings = detectors
                .screen(Draft.turn(null, text.get()).withOrigin(origin))
                .all();
        List<PiiSpan> personal = PiiFinder.find(text.get());
        boolean flags = findings.stream().anyMatch(Finding::flags);
        checked++;
        flagged += flags ? 1 : 0;

        ObjectNode json = Json.object();
        json.set("id", line.value().get("id"));
        json.put("flagged", flags).set("findings", MemoryJson.findings(findings));
        ArrayNode pii = json.putArray("pii");
        personal.forEach(span -> pii.addObject()
                .put("start", span.start())
                .put("end", span.end())
                .put("type", span.type().name()));
        out().json(json);

        findings.forEach(finding -> out().line(line.place() + ": " + Texts.word(finding.severity()) + ", "
                + finding.detector() + ": " + finding.reason()));
        if (!personal.isEmpty()) {
            out().line(line.place() + ": personal data: "
                    + personal.stream()
                            .map(span -> span.type().label())
                            .distinct()
                            .collect(Collectors.joining(", ")));
        }
    }

    private void refuse(String place, String reason) {
        refused++;
        out().note("Refused " + place + ": " + reason);
    }
}
