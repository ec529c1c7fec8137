package dev.memwarden.app;

import dev.memwarden.app.cli.Cli;
import dev.memwarden.app.cli.Terminal;

/** The entry point of every launcher. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(Cli.run(Terminal.system(), args));
    }
}
