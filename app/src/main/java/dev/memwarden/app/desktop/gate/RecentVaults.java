package dev.memwarden.app.desktop.gate;

import dev.memwarden.app.desktop.kit.Preferences;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The folders of the vaults that were last opened, newest first. */
public final class RecentVaults {
    private static final String KEY = "recent-vaults";
    private static final int MOST = 5;

    private final Preferences preferences;

    public RecentVaults(Preferences preferences) {
        this.preferences = preferences;
    }

    public void add(Path folder) {
        Stream<String> newestFirst = Stream.concat(
                Stream.of(folder.toAbsolutePath().normalize().toString()),
                preferences.text(KEY, "").lines());
        preferences.put(KEY, newestFirst.distinct().limit(MOST).collect(Collectors.joining("\n")));
    }

    /** Those that are still there. It looks at the disk, so call it off the UI thread. */
    List<Path> existing() {
        return preferences
                .text(KEY, "")
                .lines()
                .map(Path::of)
                .filter(GateModel::holdsVault)
                .toList();
    }
}
