package dev.memwarden.app.cli;

import dev.memwarden.app.platform.UserFolders;
import java.io.BufferedOutputStream;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The process's surroundings, which tests replace. Output is UTF-8 in every locale.
 *
 * @param console null unless a person is at a terminal
 */
public record Terminal(
        InputStream in,
        PrintStream out,
        PrintStream err,
        Map<String, String> environment,
        @Nullable Console console) {

    public static Terminal system() {
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
        PrintStream out = new PrintStream(
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16),
                false,
                StandardCharsets.UTF_8);
        // Whatever a library prints must not corrupt JSON or the MCP protocol.
        System.setOut(err);
        return new Terminal(System.in, out, err, System.getenv(), realConsole());
    }

    public boolean interactive() {
        return console != null;
    }

    /** A variable that is set and not empty. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    public UserFolders folders() {
        return UserFolders.of(environment);
    }

    /** Asks without echo. Empty with no terminal. */
    public Optional<char[]> askSecret(String prompt) {
        out.flush();
        return console == null ? Optional.empty() : Optional.ofNullable(console.readPassword("%s: ", prompt));
    }

    /** Whether the person answers yes. With no terminal, nobody does. */
    public boolean confirm(String question) {
        out.flush();
        String answer = console == null ? null : console.readLine("%s [y/N] ", question);
        return answer != null && answer.strip().matches("(?i)y(es)?");
    }

    // From Java 22 there may be a console even when output is redirected, and only a new method tells.
    @SuppressWarnings("SystemConsoleNull")
    private static @Nullable Console realConsole() {
        Console console = System.console();
        if (console == null || Runtime.version().feature() < 22) {
            return console;
        }
        try {
            return Objects.equals(Console.class.getMethod("isTerminal").invoke(console), true) ? console : null;
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }
}
