package dev.memwarden.engine.connector;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The agent memory that was found on a disk.
 *
 * @param unreadable the folders that could not be looked into, which may hold more
 */
public record Discovery(List<Store> stores, List<Path> unreadable) {

    /**
     * One program's file or folder, which is imported as one source. Its figures leave out what an import passes over.
     *
     * @param oldest when its oldest file was last changed
     * @param newest when its newest file was
     * @param whyNotErasable why Memwarden cannot erase there; null if it can
     */
    public record Store(
            Path path,
            String program,
            long bytes,
            long files,
            Instant oldest,
            Instant newest,
            @Nullable String whyNotErasable) {

        public boolean erasable() {
            return whyNotErasable == null;
        }
    }

    /**
     * Where to look.
     *
     * @param environment the user's variables, which can move a store; null if the folder is not this user's home
     */
    public record Area(Path folder, @Nullable Map<String, String> environment) {

        /** The user's home, and wherever the variables and the temporary folder put a store. */
        public static Area home(Path home, Map<String, String> environment) {
            return new Area(home, environment);
        }

        /** All that lies under a folder, such as a mounted disk with several homes. */
        public static Area under(Path folder) {
            return new Area(folder, null);
        }
    }
}
