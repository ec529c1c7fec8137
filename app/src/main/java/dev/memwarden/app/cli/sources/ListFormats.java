package dev.memwarden.app.cli.sources;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.PlainCommand;
import dev.memwarden.engine.sources.Sources;
import dev.memwarden.engine.text.Json;
import java.util.List;
import picocli.CommandLine.Command;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "formats", description = "List the names that --format takes. Needs no vault.")
final class ListFormats extends PlainCommand {
    @Override
    protected int run() {
        ObjectNode json = Json.object();
        Sources.formats().forEach(json::put);
        out().json(json);
        out().table(
                        List.of("NAME", "FORMAT"),
                        Sources.formats().entrySet(),
                        format -> List.of(format.getKey(), format.getValue()));
        return ExitStatus.DONE;
    }
}
