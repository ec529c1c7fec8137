package dev.memwarden.app.hosts.setup;

import dev.memwarden.app.hosts.Machine;
import dev.memwarden.engine.files.Destinations;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** Where those hosts keep their configuration that do not simply use one folder. */
record HostFolders(Machine machine) {
    /**
     * On Windows it is a packaged app, for which the system lays a private folder over {@code %APPDATA%}. A new file
     * there would hide one that is only in the real folder.
     */
    Path claudeDesktopConfig() {
        String file = "Claude/claude_desktop_config.json";
        Path usual = machine.settings().resolve(file);
        if (!machine.folders().isWindows()) {
            return usual;
        }
        Path packages = machine.folders().localAppData().resolve("Packages").toAbsolutePath();
        return Stream.of(Objects.requireNonNullElse(packages.toFile().list(), new String[0]))
                .filter(name -> name.startsWith("Claude_"))
                .sorted()
                .map(name ->
                        packages.resolve(name).resolve("LocalCache/Roaming").resolve(file))
                .filter(packaged -> Files.exists(packaged) || !Files.exists(usual))
                .findFirst()
                .orElse(usual);
    }

    Path hermes() {
        return machine.folder(
                "HERMES_HOME",
                machine.folders().isWindows()
                        ? machine.folders().localAppData().resolve("hermes").toAbsolutePath()
                        : machine.home().resolve(".hermes"));
    }

    /** Spelt as Codex spells it in an approval: it follows links in the variable, but not in the home folder. */
    Path codex() {
        Path usual = machine.home().resolve(".codex");
        boolean named =
                !machine.folders().environment().getOrDefault("CODEX_HOME", "").isBlank();
        return named ? Destinations.real(machine.folder("CODEX_HOME", usual)) : usual;
    }

    Path gemini() {
        return machine.folder("GEMINI_CLI_HOME", machine.home()).resolve(".gemini");
    }

    /** It is in {@code .config} on every platform. Of the two names, this one wins where both exist. */
    Path opencodeConfig() {
        Path folder = machine.folder("XDG_CONFIG_HOME", machine.home().resolve(".config"))
                .resolve("opencode");
        Path commented = folder.resolve("opencode.jsonc");
        return Files.exists(commented) ? commented : folder.resolve("opencode.json");
    }
}
