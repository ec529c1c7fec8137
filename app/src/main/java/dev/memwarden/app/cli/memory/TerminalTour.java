package dev.memwarden.app.cli.memory;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.Output;
import dev.memwarden.app.cli.RootCommand;
import dev.memwarden.app.cli.Terminal;
import dev.memwarden.app.sample.SampleVault;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The window's tour, as real commands on the sample vault, each shown as it would be typed. */
final class TerminalTour {
    private record Stop(String explanation, List<String> command) {
        Stop(String explanation, String... command) {
            this(explanation, List.of(command));
        }
    }

    private static final List<Stop> STOPS = List.of(
            new Stop("See what the agents remember.", "list", "--user", "tobiah", "--limit", "8"),
            new Stop(
                    "Search by meaning, as one user's agent would.",
                    "recall",
                    "Is there any food that he must avoid?",
                    "--user",
                    "tobiah",
                    "--limit",
                    "3"),
            new Stop("Review what was kept from the agents as poisoned.", "list", "--status", "quarantined"),
            new Stop(
                    "Find one person in everyone's memory, erase her, and check the bytes.",
                    "erase",
                    "--name",
                    SampleVault.SUBJECT_NAME,
                    "--email",
                    SampleVault.SUBJECT_EMAIL,
                    "--phone",
                    SampleVault.SUBJECT_PHONE,
                    "--user-id",
                    SampleVault.SUBJECT_USER,
                    "--yes"),
            new Stop("Look for her again.", "list", "--match", SampleVault.SUBJECT_NAME),
            new Stop("Verify every page, seal and index, and the audit chain.", "verify"),
            new Stop("See whether ingestion is healthy.", "health"));

    private final Terminal onSample;
    private final Output out;

    TerminalTour(Terminal terminal, Output out, Path sample) {
        Map<String, String> environment = new HashMap<>(terminal.environment());
        environment.put("MEMWARDEN_VAULT", sample.toString());
        environment.put("MEMWARDEN_PASSPHRASE", SampleVault.PASSPHRASE);
        this.onSample = new Terminal(terminal.in(), terminal.out(), terminal.err(), environment, null);
        this.out = out;
    }

    /** A check that finds something to show, such as the sample's quiet host, is part of the tour. */
    int run(RootCommand root) {
        for (Stop stop : STOPS) {
            out.line("\n# " + stop.explanation);
            out.line("$ memwarden "
                    + stop.command.stream()
                            .map(word -> word.contains(" ") ? '"' + word + '"' : word)
                            .collect(Collectors.joining(" ")));
            List<String> arguments = new ArrayList<>(stop.command);
            if (out.isJson()) {
                arguments.add("--json");
            }
            int status = root.runAnother(onSample, arguments.toArray(String[]::new));
            if (status > ExitStatus.PROBLEM_FOUND) {
                return status;
            }
        }
        out.line("\nNext: \"memwarden init\" creates your own vault, and \"memwarden import FILE\" fills it.");
        return ExitStatus.DONE;
    }
}
