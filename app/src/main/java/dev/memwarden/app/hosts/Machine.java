package dev.memwarden.app.hosts;

import dev.memwarden.app.platform.UserFolders;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * The user's account on this computer: where programs keep their settings, and how ours is started.
 *
 * @param program the launcher, with any arguments that come before the command
 */
public record Machine(UserFolders folders, List<String> program) {
    /** The variable in which a client tells the resident where its host started it. */
    public static final String WORKING_FOLDER = "MEMWARDEN_WORKING_FOLDER";

    public static Machine of(UserFolders folders) {
        return of(folders, System.getProperties());
    }

    /** Learns from the JVM's properties which launcher started it. */
    public static Machine of(UserFolders folders, Properties system) {
        String script = system.getProperty("memwarden.launcher");
        if (script != null) {
            return new Machine(folders, List.of(script));
        }
        String packaged = system.getProperty("jpackage.app-path");
        if (packaged != null) {
            // On Windows only the console launcher has standard input and output.
            String console = packaged.replaceFirst("[^\\\\/]*$", "memwarden-cli.exe");
            return new Machine(folders, List.of(folders.isWindows() ? console : packaged));
        }
        String java = Path.of(system.getProperty("java.home"), "bin", "java").toString();
        String classPath = system.getProperty("java.class.path");
        return new Machine(
                folders, List.of(java, "-XX:TieredStopAtLevel=1", "-cp", classPath, "dev.memwarden.app.Main"));
    }

    /** Hosts start it without a shell, which a batch file needs. After {@code call}, cmd leaves quotes as they are. */
    public List<String> programForHosts() {
        return program.get(0).toLowerCase(Locale.ROOT).endsWith(".cmd")
                ? Stream.concat(Stream.of("cmd.exe", "/d", "/c", "call"), program.stream())
                        .toList()
                : program;
    }

    public Path home() {
        return folders.home().toAbsolutePath();
    }

    /** Where the host started us. Inside the resident that is not the process's own working folder. */
    public Path workingFolder() {
        return Path.of(folders.environment().getOrDefault(WORKING_FOLDER, "")).toAbsolutePath();
    }

    /** The folder that a variable names, or else that one. */
    public Path folder(String variable, Path otherwise) {
        String value = folders.environment().getOrDefault(variable, "");
        return value.isBlank() ? otherwise : workingFolder().resolve(value);
    }

    /** Where desktop programs keep their settings. */
    public Path settings() {
        return folders.settingsRoot().toAbsolutePath();
    }

    /** Where we keep the hosts' key files and what we know of their set-up. */
    public Path hostsFolder() {
        return folders.settings().resolve("hosts").toAbsolutePath();
    }
}
