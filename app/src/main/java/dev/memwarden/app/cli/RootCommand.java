package dev.memwarden.app.cli;

/** The command above all others, as its subcommands see it. */
public interface RootCommand {
    /** The terminal that the command line was started on. */
    Terminal surroundings();

    /** Runs another command line in this process, and returns its {@link ExitStatus}. */
    int runAnother(Terminal terminal, String... args);
}
