package dev.memwarden.engine.health;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.store.Database;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks memory and disk against what the model and the vault need. */
public final class Resources {
    static final long MEGABYTE = 1024 * 1024;

    private static final long BASE_HEAP = 24 * MEGABYTE;
    private static final long HEAP_PER_MEMORY = 64;
    private static final long BUNDLED_MODEL_MEMORY = 96 * MEGABYTE;
    private static final long JVM_MEMORY = 64 * MEGABYTE;
    private static final long BASE_DISK = 2 * MEGABYTE;

    private Resources() {}

    /** Refuses to go on with too little memory for this vault and that model, which is null for the bundled one. */
    public static void requireMemory(Database db, @Nullable Path model) {
        long memories = db.read(sql -> sql.number("SELECT max(row) FROM memory"));

        long forModel = Math.max(
                BUNDLED_MODEL_MEMORY, model == null ? 0 : 2 * model.toFile().length());
        long available = Math.min(freeMemory(), roomInContainer(Path.of("/sys/fs/cgroup")));
        memoryShortage(Runtime.getRuntime().maxMemory(), available, memories, forModel)
                .ifPresent(shortage -> {
                    throw new VaultException(VaultException.Reason.STORAGE, shortage);
                });
    }

    static Optional<String> memoryShortage(long heap, long available, long memories, long forModel) {
        long neededHeap = BASE_HEAP + memories * HEAP_PER_MEMORY;
        if (heap < neededHeap) {
            return Optional.of("Java may use " + megabytes(heap) + " of memory, but this vault needs at least "
                    + megabytes(neededHeap) + ". Start it with a larger -Xmx.");
        }
        if (available < forModel) {
            return Optional.of("This computer has " + megabytes(available) + " of memory free, but the model needs "
                    + megabytes(forModel) + ". Close other programs and try again.");
        }
        return Optional.empty();
    }

    /** Too little room to write safely. The vault still opens, so that it can be read. */
    public static Optional<String> diskShortage(Path folder) {
        long needed = BASE_DISK + vaultBytes(folder) / 50;
        long free = freeBytes(folder);
        return free >= needed
                ? Optional.empty()
                : Optional.of("The disk that holds the vault is full: it has " + megabytes(free)
                        + " free, and writing needs " + megabytes(needed) + ". Free some space.");
    }

    /** What an erasure, a backup or a rotation needs, each of which writes the whole database again. */
    static long comfortableDisk(long vaultBytes) {
        return 100 * MEGABYTE + 2 * vaultBytes;
    }

    static long vaultBytes(Path folder) {
        return folder.resolve(Database.FILE_NAME).toFile().length();
    }

    static long freeBytes(Path folder) {
        File disk = folder.toFile();
        // Some file systems report no size at all.
        return disk.getTotalSpace() == 0 ? Long.MAX_VALUE : disk.getUsableSpace();
    }

    static String megabytes(long bytes) {
        return (bytes + MEGABYTE / 2) / MEGABYTE + " MB";
    }

    /** What a container's limit leaves beside the JVM itself. Each version of control groups has its own file. */
    static long roomInContainer(Path controlGroup) {
        for (String limit : List.of("memory.max", "memory/memory.limit_in_bytes")) {
            try {
                String bytes = Files.readString(controlGroup.resolve(limit)).strip();
                return Math.max(0, Long.parseLong(bytes) - JVM_MEMORY);
            } catch (IOException | NumberFormatException noLimit) {
                // The file is not there, or says "max".
            }
        }
        return Long.MAX_VALUE;
    }

    /** Only Linux says how much it could free. Other systems page out, so a figure for them would mislead. */
    private static long freeMemory() {
        try (BufferedReader lines = Files.newBufferedReader(Path.of("/proc/meminfo"))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith("MemAvailable:")) {
                    return 1024
                            * Long.parseLong(line.replace("MemAvailable:", "")
                                    .replace("kB", "")
                                    .strip());
                }
            }
            return Long.MAX_VALUE;
        } catch (IOException | NumberFormatException unknown) {
            return Long.MAX_VALUE;
        }
    }
}
