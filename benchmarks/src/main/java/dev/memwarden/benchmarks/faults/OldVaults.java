package dev.memwarden.benchmarks.faults;

import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Copies of a vault that release 1 wrote, for killing the real migration. */
final class OldVaults {
    private static final Path FIXTURE = Rig.root().resolve("memory-engine/src/test/fixtures/format-1/full/vault");

    private OldVaults() {}

    /** Adds a copy to the folder. It gets its name only once it is whole. */
    static Path add(Path folder) {
        try {
            Path partial = Files.createDirectories(folder.resolve("partial"));
            for (Path file : list(FIXTURE)) {
                Files.copy(file, partial.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
            return Files.move(
                    partial, folder.resolve("vault%06d".formatted(list(folder).size())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Requires the newest copy to open, verify and hold what a copy holds whose migration was left alone. */
    static void checkNewest(Path folder) throws IOException {
        List<Path> copies = list(folder);
        List<String> found = contents(copies.get(copies.size() - 1));
        Rig.require(!found.isEmpty() && found.equals(contents(add(folder))), "A killed migration changed the memories");
    }

    private static List<String> contents(Path copy) {
        try (Vault vault = Vault.open(copy, Rig.passphrase(), Rig.options())) {
            Rig.requireSound(vault);
            List<String> memories = new ArrayList<>();
            vault.memories().forEach(MemoryFilter.ALL, memory -> memories.add(memory.status() + " " + memory.text()));
            return memories.stream().sorted().toList();
        }
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }
}
