package dev.memwarden.engine.read;

import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.files.PrivateFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Holds deliveries while the database takes no writes: one small file each, of random ids and numbers only, since it is
 * not encrypted. This process also remembers them whole, in case the disk has no room even for that.
 */
public final class ServedSpool {
    private static final String FORMAT = "served-1";
    private static final String ENDING = ".ids";
    private static final int HEADER_FIELDS = 5;

    private final Path folder;
    private final Map<String, ServedLog.Delivery> remembered = new ConcurrentHashMap<>();

    public ServedSpool(Path vault) {
        folder = vault.resolve("served-spool");
    }

    boolean holdsAny() {
        return !remembered.isEmpty() || Files.isDirectory(folder);
    }

    public void add(ServedLog.Delivery delivery) {
        String name = Ids.random() + ENDING;
        remembered.put(name, delivery);
        String line = String.join(
                " ",
                FORMAT,
                Long.toString(delivery.at().toEpochMilli()),
                delivery.actor(),
                Long.toString(delivery.space()),
                Integer.toString(delivery.stable()),
                String.join(" ", delivery.ids()));
        try {
            PrivateFiles.createFolder(folder);
            PrivateFiles.replace(folder.resolve(name), line.getBytes(StandardCharsets.UTF_8));
        } catch (IOException diskFull) {
            // It is remembered, and reaches the log with this process's next write.
        }
    }

    /** By name. */
    Map<String, ServedLog.Delivery> pending() {
        Map<String, ServedLog.Delivery> pending = new HashMap<>(remembered);
        if (Files.isDirectory(folder)) {
            try (var files = Files.newDirectoryStream(folder, "*" + ENDING)) {
                files.forEach(file ->
                        read(file).ifPresent(found -> pending.putIfAbsent(String.valueOf(file.getFileName()), found)));
            } catch (IOException drainedMeanwhile) {
                // Whatever is still there is found the next time.
            }
        }
        return pending;
    }

    void remove(String name) {
        remembered.remove(name);
        try {
            Files.deleteIfExists(folder.resolve(name));
            Files.deleteIfExists(folder);
        } catch (IOException notEmptyYet) {
            // The folder goes with its last file.
        }
    }

    private static Optional<ServedLog.Delivery> read(Path file) {
        try {
            List<String> fields = List.of(Files.readString(file).split(" "));
            if (fields.size() <= HEADER_FIELDS || !fields.get(0).equals(FORMAT)) {
                return Optional.empty();
            }
            return Optional.of(new ServedLog.Delivery(
                    Instant.ofEpochMilli(Long.parseLong(fields.get(1))),
                    fields.get(2),
                    Long.parseLong(fields.get(3)),
                    null,
                    fields.subList(HEADER_FIELDS, fields.size()),
                    Integer.parseInt(fields.get(4)),
                    null));
        } catch (IOException | NumberFormatException unreadable) {
            return Optional.empty();
        }
    }
}
