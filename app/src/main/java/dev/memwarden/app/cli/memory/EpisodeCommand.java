package dev.memwarden.app.cli.memory;

import dev.memwarden.app.cli.GroupCommand;
import dev.memwarden.engine.Vault;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "episode",
        description = "Record and find actions that failed, and what put them right.",
        subcommands = {EpisodeCommand.Add.class, EpisodeCommand.Before.class})
final class EpisodeCommand extends GroupCommand {
    @Command(name = "add", description = "Record an episode.")
    static final class Add extends WritingCommand {
        @Option(names = "--action", required = true, paramLabel = "TEXT", description = "What was tried.")
        private String action = "";

        @Option(names = "--error", required = true, paramLabel = "TEXT", description = "What went wrong.")
        private String error = "";

        @Option(names = "--correction", required = true, paramLabel = "TEXT", description = "What worked.")
        private String correction = "";

        @Override
        protected int run(Vault vault) {
            return report(vault, provider(vault).episodes().record(action, error, correction));
        }
    }

    @Command(name = "before", description = "List the episodes that an agent would be shown before an action.")
    static final class Before extends WritingCommand {
        @Parameters(paramLabel = "ACTION")
        private String action = "";

        @Override
        protected int run(Vault vault) {
            return list(vault, provider(vault).episodes().before(action, 5));
        }
    }
}
