package dev.memwarden.app.hosts.setup;

import dev.memwarden.app.hosts.Machine;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.PrivateFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The files that connect one host on this machine: its configuration, its key file and our receipt. */
final class HostFiles {
    private final Machine machine;
    private final Host host;

    HostFiles(Machine machine, Host host) {
        this.machine = machine;
        this.host = host;
    }

    Path keyFile() {
        return machine.hostsFolder().resolve(host.id() + ".key");
    }

    Optional<Receipt> receipt() {
        return Receipt.read(receiptFile());
    }

    List<Change> preview(Launch launch) {
        return configFiles(launch).stream().map(ConfigFile::preview).toList();
    }

    /**
     * Edits the configuration, or leaves all as it was.
     *
     * @param addKey writes the key file, and returns the id of its slot
     */
    void install(Launch launch, Supplier<String> addKey) {
        List<ConfigFile> files = configFiles(launch);
        List<Path> paths = files.stream().map(ConfigFile::path).toList();
        List<Path> folders = foldersToCreate(paths);
        try {
            PrivateFiles.createFolder(machine.hostsFolder());
            Files.deleteIfExists(keyFile());
            new Receipt(addKey.get(), launch, paths, folders).write(receiptFile());
        } catch (IOException e) {
            throw SetupFaults.cannotChange(receiptFile(), PrivateFiles.describe(e), e);
        }
        List<ConfigFile> done = new ArrayList<>();
        try {
            for (ConfigFile file : files) {
                file.apply();
                done.add(file);
            }
        } catch (VaultException e) {
            done.forEach(ConfigFile::revert);
            removeOwnFiles(folders);
            throw e;
        }
    }

    void uninstall(Receipt receipt) {
        configFiles(receipt).forEach(ConfigFile::revert);
        removeOwnFiles(receipt.folders());
    }

    /** The files that no longer hold what we put there. */
    List<Path> missingFrom(Receipt receipt) {
        // On Windows these two may read another folder than the one that we wrote to.
        boolean mayHaveMoved = machine.folders().isWindows() && (host == Host.CLAUDE_DESKTOP || host == Host.HERMES);
        return (mayHaveMoved ? configFiles(receipt.launch()) : configFiles(receipt))
                .stream()
                        .filter(file -> !file.isInPlace())
                        .map(ConfigFile::path)
                        .toList();
    }

    /** Where the edits were made, even if the environment names another folder by now. */
    private List<ConfigFile> configFiles(Receipt receipt) {
        List<Edit> edits = List.copyOf(host.edits(machine, receipt.launch()).values());
        return IntStream.range(0, edits.size())
                .mapToObj(at -> new ConfigFile(receipt.files().get(at), edits.get(at)))
                .toList();
    }

    private void removeOwnFiles(List<Path> folders) {
        try {
            Files.deleteIfExists(keyFile());
            Files.deleteIfExists(receiptFile());
            for (Path folder : folders) {
                removeCompiledPlugin(folder);
                removeIfEmpty(folder);
            }
        } catch (IOException e) {
            throw SetupFaults.cannotChange(receiptFile(), PrivateFiles.describe(e), e);
        }
    }

    /** Python leaves compiled copies beside a plugin that it has loaded. */
    private static void removeCompiledPlugin(Path folder) throws IOException {
        Path cache = folder.resolve("__pycache__");
        if (folder.endsWith("plugins/memwarden") && Files.isDirectory(cache, LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> compiled = Files.newDirectoryStream(cache, "*.pyc")) {
                for (Path file : compiled) {
                    Files.delete(file);
                }
            }
            removeIfEmpty(cache);
        }
    }

    private static void removeIfEmpty(Path folder) throws IOException {
        if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> entries = Files.list(folder)) {
                if (entries.findAny().isPresent()) {
                    return;
                }
            }
            Files.delete(folder);
        }
    }

    /** With those that other hosts' set-up created, so that whichever is disconnected last removes them. */
    private List<Path> foldersToCreate(List<Path> files) {
        Set<Path> createdEarlier = Arrays.stream(Host.values())
                .flatMap(other -> new HostFiles(machine, other).receipt().stream())
                .flatMap(receipt -> receipt.folders().stream())
                .collect(Collectors.toSet());
        return Stream.concat(files.stream(), Stream.of(receiptFile()))
                .flatMap(file -> Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent))
                .filter(folder -> !Files.exists(folder) || createdEarlier.contains(folder))
                .distinct()
                .sorted(Comparator.comparingInt(Path::getNameCount).reversed())
                .toList();
    }

    private List<ConfigFile> configFiles(Launch launch) {
        return host.edits(machine, launch).entrySet().stream()
                .map(entry -> new ConfigFile(entry.getKey(), entry.getValue()))
                .toList();
    }

    private Path receiptFile() {
        return machine.hostsFolder().resolve(host.id() + ".json");
    }
}
