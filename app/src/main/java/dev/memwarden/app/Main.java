package dev.memwarden.app;

import dev.memwarden.app.cli.Terminal;
import dev.memwarden.app.hosts.hook.Hook;

/** The entry point of every launcher. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        if (args.length > 0 && args[0].equals("hook")) {
            // The second core would idle while the command line is parsed.
            Hook.preload();
        }
        System.exit(Cli.run(Terminal.system(), args));
    }
}
