package dev.memwarden.app.platform;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Where this platform keeps a user's files. */
public record UserFolders(String osName, Map<String, String> environment) {
    public static UserFolders system() {
        return of(System.getenv());
    }

    public static UserFolders of(Map<String, String> environment) {
        return new UserFolders(System.getProperty("os.name"), environment);
    }

    public boolean isWindows() {
        return osName.startsWith("Windows");
    }

    public boolean isMac() {
        return osName.startsWith("Mac");
    }

    public Path home() {
        return variable(isWindows() ? "USERPROFILE" : "HOME").orElseGet(() -> Path.of(System.getProperty("user.home")));
    }

    /** Where programs keep their settings: ours, and the agent hosts'. */
    public Path settingsRoot() {
        if (isWindows()) {
            return variable("APPDATA").orElseGet(() -> home().resolve("AppData/Roaming"));
        }
        return isMac()
                ? home().resolve("Library/Application Support")
                : variable("XDG_CONFIG_HOME").orElseGet(() -> home().resolve(".config"));
    }

    /** The part of a Windows profile that stays on this computer. */
    public Path localAppData() {
        return variable("LOCALAPPDATA").orElseGet(() -> home().resolve("AppData/Local"));
    }

    /** Memwarden's own settings. */
    public Path settings() {
        return settingsRoot().resolve(name());
    }

    /** Memwarden's data. On Windows it is the local profile, since a roaming one is synced. */
    Path data() {
        if (isWindows()) {
            return localAppData().resolve(name());
        }
        return isMac()
                ? settings()
                : variable("XDG_DATA_HOME")
                        .orElseGet(() -> home().resolve(".local/share"))
                        .resolve(name());
    }

    /** The vault that is used when none is named. */
    public Path defaultVault() {
        return data().resolve("vault");
    }

    private String name() {
        return isWindows() || isMac() ? "Memwarden" : "memwarden";
    }

    private Optional<Path> variable(String name) {
        return Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isBlank())
                .map(Path::of);
    }
}
