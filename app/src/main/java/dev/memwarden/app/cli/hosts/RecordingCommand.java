package dev.memwarden.app.cli.hosts;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.PlainCommand;
import dev.memwarden.app.hosts.Machine;
import dev.memwarden.app.hosts.hook.RecordingRules;
import dev.memwarden.engine.text.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "recording", description = "Pause what the hooks record, or keep paths out of it. Needs no passphrase.")
final class RecordingCommand extends PlainCommand {
    enum Action {
        STATUS,
        PAUSE,
        RESUME,
        EXCLUDE,
        INCLUDE
    }

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ACTION",
            description = "status, pause, resume, exclude or include")
    private Action action = Action.STATUS;

    @Parameters(index = "1..*", paramLabel = "PATH", description = "A file, a folder, or a pattern such as '*.env'.")
    private List<String> paths = new ArrayList<>();

    @Override
    protected int run() {
        boolean takesPaths = action == Action.EXCLUDE || action == Action.INCLUDE;
        if (takesPaths == paths.isEmpty()) {
            throw wrongUsage(takesPaths ? "Name a path." : "Only exclude and include take a path.");
        }
        Machine machine = Machine.of(terminal().folders());
        RecordingRules rules = changed(RecordingRules.read(machine));
        if (action != Action.STATUS) {
            rules.write(machine);
        }
        out().line(rules.isPaused() ? "Recording is paused." : "Recording is on.");
        rules.excluded().forEach(path -> out().line("Excluded: " + path));
        ObjectNode json = Json.object().put("paused", rules.isPaused());
        rules.excluded().forEach(json.putArray("excluded")::add);
        out().json(json);
        return ExitStatus.DONE;
    }

    private RecordingRules changed(RecordingRules before) {
        RecordingRules rules = before;
        for (String path : paths) {
            rules = action == Action.EXCLUDE ? rules.exclude(path) : rules.include(path);
        }
        return switch (action) {
            case PAUSE -> rules.pause(Instant.now());
            case RESUME -> rules.resume(Instant.now());
            default -> rules;
        };
    }
}
