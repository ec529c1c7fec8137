package dev.memwarden.app.hosts;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;

/**
 * The user's account on this computer: where programs keep their settings, and how ours is started.
 *
 * @param program the launcher, with any arguments that come before the command
 */
public record Machine(Os os, Path home, Map<String, String> environment, List<String> program) {
    /** The families that keep settings in different places. */
    public enum Os {
        LINUX,
        MACOS,
        WINDOWS
    }

    public static Machine current() {
        return of(System.getenv(), System.getProperties());
    }

    /** Goes by the environment before Java's {@code user.home}, as the hosts do. */
    public static Machine of(Map<String, String> environment, Properties system) {
        String name = system.getProperty("os.name", "").toLowerCase(Locale.ROOT);
        Os os = name.startsWith("win") ? Os.WINDOWS : name.startsWith("mac") ? Os.MACOS : Os.LINUX;
        String home = environment.getOrDefault(os == Os.WINDOWS ? "USERPROFILE" : "HOME", "");
        return new Machine(
                os, Path.of(home.isBlank() ? system.getProperty("user.home") : home), environment, program(os, system));
    }

    /** The folder that a variable names, or else that one. */
    public Path folder(String variable, Path otherwise) {
        String value = environment.getOrDefault(variable, "");
        return value.isBlank() ? otherwise : Path.of(value).toAbsolutePath();
    }

    /** Where desktop programs keep their settings. */
    public Path settings() {
        return switch (os) {
            case LINUX -> folder("XDG_CONFIG_HOME", home.resolve(".config"));
            case MACOS -> home.resolve("Library").resolve("Application Support");
            case WINDOWS -> folder("APPDATA", home.resolve("AppData").resolve("Roaming"));
        };
    }

    /** Where we keep the hosts' key files and what we know of their set-up. */
    public Path hostsFolder() {
        return settings().resolve("memwarden").resolve("hosts");
    }

    private static List<String> program(Os os, Properties system) {
        String script = system.getProperty("memwarden.launcher");
        if (script != null) {
            return List.of(script);
        }
        String packaged = system.getProperty("jpackage.app-path");
        if (packaged != null) {
            // On Windows only the console launcher has standard input and output.
            return List.of(os == Os.WINDOWS ? packaged.replaceFirst("[^\\\\/]*$", "memwarden-cli.exe") : packaged);
        }
        String java = Path.of(system.getProperty("java.home"), "bin", "java").toString();
        return List.of(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                system.getProperty("java.class.path"),
                "dev.memwarden.app.Main");
    }
}
