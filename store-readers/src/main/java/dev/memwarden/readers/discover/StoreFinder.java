package dev.memwarden.readers.discover;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Discovery;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.input.ProgramFiles;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One walk through a home or a disk. It only lists folders and reads the start of some files. */
public final class StoreFinder {

    /** Deep enough for a project in a home on a disk in a folder. */
    private static final int DEPTH = 10;

    private static final Pattern NOT_ENTERED = Pattern.compile(
            "/(?:\\.git|node_modules|__pycache__|\\.cache|\\.m2|\\.gradle|\\.cargo|\\.rustup|\\.npm|\\.nvm|\\.vscode[^/]*"
                    + "|go/pkg|Library/Caches|System/Volumes|Windows/(?:WinSxS|System32|SysWOW64)|usr/(?:share|include|src))$");

    /** Of all the installed Python packages, only Open WebUI keeps its data among them. */
    private static final Set<String> PACKAGES = Set.of("site-packages", "dist-packages");

    private static final Set<Path> KERNEL = Set.of(Path.of("/proc"), Path.of("/sys"), Path.of("/dev"));

    private final Function<String, Optional<Format>> formats;
    private final Predicate<Path> offLimits;
    private final Progress progress;
    private final Map<Path, Program> found = new TreeMap<>();
    private final Set<Path> unreadable = new TreeSet<>();
    private long folders;

    /** The function gives the format that has an id. */
    public StoreFinder(Function<String, Optional<Format>> formats, Predicate<Path> offLimits, Progress progress) {
        this.formats = formats;
        this.offLimits = offLimits;
        this.progress = progress;
    }

    public Discovery in(Discovery.Area area) {
        Path root = real(area.folder())
                .filter(Files::isDirectory)
                .orElseThrow(() -> VaultException.badInput("There is no such folder."));
        Map<String, String> environment = area.environment();
        // On another machine's disk, a link that leads out of it leads to this machine's files.
        walk(root, 0, environment == null ? target -> target.startsWith(root) : target -> true);
        if (environment != null) {
            elsewhere(environment);
        }
        List<Discovery.Store> stores = found.entrySet().stream()
                .filter(store -> found.keySet().stream()
                        .noneMatch(other ->
                                !other.equals(store.getKey()) && store.getKey().startsWith(other)))
                .map(store -> measured(store.getKey(), store.getValue()))
                .filter(store -> store.files() > 0)
                .toList();
        return new Discovery(stores, List.copyOf(unreadable));
    }

    private void elsewhere(Map<String, String> environment) {
        Function<String, Optional<Path>> named = variable -> Optional.ofNullable(environment.get(variable))
                .filter(value -> !value.isBlank())
                .map(Path::of);
        Program.VARIABLES.forEach((variable, usual) -> named.apply(variable).ifPresent(folder -> look(folder, usual)));
        named.apply("GEMINI_CLI_HOME").ifPresent(home -> look(home.resolve(".gemini"), ".gemini"));
        named.apply("DATA_DIR").ifPresent(folder -> look(folder, ""));
        named.apply("MEMORY_FILE_PATH")
                .flatMap(StoreFinder::real)
                .ifPresent(file -> found.put(file, Program.of("MCP memory server", "server-memory")));
        // Mem0 writes to this very path, whatever the temporary folder is called.
        look(Path.of("/tmp/qdrant"), "");
    }

    private boolean look(Path folder, String path) {
        Optional<Program> program = Program.ofFolder(folder, path);
        program.ifPresent(known -> real(folder).ifPresent(place -> found.put(place, known)));
        return program.isPresent();
    }

    private void walk(Path folder, int depth, Predicate<Path> mayFollow) {
        progress.throwIfCancelled();
        if (folders++ % 500 == 0) {
            progress.report("Looking for agent memory: " + found.size() + " found so far", 0, -1);
        }
        String path = slashed(folder);
        if (offLimits.test(folder)
                || KERNEL.contains(folder)
                || (depth > 0 && NOT_ENTERED.matcher(path).find())) {
            return;
        }
        if (PACKAGES.contains(String.valueOf(folder.getFileName()))) {
            look(folder.resolve("open_webui/data"), "");
            return;
        }
        // A program that was started in a home or a project leaves its database among other stores.
        boolean shared = Files.exists(folder.resolve(".git"))
                || Stream.of(".bashrc", ".profile", ".zshrc", "AppData", "Library")
                        .anyMatch(name -> Files.exists(folder.resolve(name)));
        if ((!shared || String.valueOf(folder.getFileName()).startsWith(".")) && look(folder, path)) {
            return;
        }
        List<Path> children = children(folder);
        SingleFiles.exportOf(children).ifPresent(export -> found.put(folder, export));
        for (Path child : children) {
            if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                if (depth < DEPTH) {
                    walk(child, depth + 1, mayFollow);
                }
            } else if (Files.isRegularFile(child, LinkOption.NOFOLLOW_LINKS)) {
                SingleFiles.programOf(child)
                        .or(() -> Program.ofMark(child))
                        .ifPresent(program -> found.put(child, program));
            } else if (Files.isDirectory(child) && real(child).filter(mayFollow).isPresent()) {
                look(child, slashed(child));
            }
        }
    }

    private List<Path> children(Path folder) {
        try (Stream<Path> listed = Files.list(folder)) {
            return listed.toList();
        } catch (IOException | UncheckedIOException e) {
            unreadable.add(folder);
            return List.of();
        }
    }

    private Discovery.Store measured(Path path, Program program) {
        LongSummaryStatistics sizes = new LongSummaryStatistics();
        LongSummaryStatistics times = new LongSummaryStatistics();
        eachFile(path, "", new ProgramFiles(path), file -> {
            sizes.accept(file.length());
            times.accept(file.lastModified());
        });
        Erasing erasing = formats.apply(program.format()).map(Format::erasing).orElse(Erasing.UNKNOWN_PROGRAM);
        String whyNot = erasing instanceof Erasing.None none
                ? none.reason()
                : Files.isWritable(path) ? null : "It is read-only.";
        return new Discovery.Store(
                path,
                program.title(),
                sizes.getSum(),
                sizes.getCount(),
                Instant.ofEpochMilli(times.getMin()),
                Instant.ofEpochMilli(times.getMax()),
                whyNot);
    }

    private void eachFile(Path path, String name, ProgramFiles own, Consumer<File> visitor) {
        progress.throwIfCancelled();
        if (own.sortOf(name).isPresent()) {
            return;
        }
        if (Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
            visitor.accept(path.toFile());
        } else if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
                && !offLimits.test(path)
                && !NOT_ENTERED.matcher("/" + name).find()) {
            children(path)
                    .forEach(child ->
                            eachFile(child, (name.isEmpty() ? "" : name + "/") + child.getFileName(), own, visitor));
        }
    }

    private static String slashed(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    private static Optional<Path> real(Path path) {
        try {
            return Optional.of(path.toRealPath());
        } catch (IOException missing) {
            return Optional.empty();
        }
    }
}
