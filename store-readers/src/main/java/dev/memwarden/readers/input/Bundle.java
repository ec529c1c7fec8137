package dev.memwarden.readers.input;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Opened.Refusal;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.files.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** The files that a path stands for: itself, or all that a folder or an archive holds. */
public final class Bundle implements AutoCloseable {
    /**
     * One file.
     *
     * @param name its path inside the folder or archive; empty if it is the very file that was named
     */
    public record Part(String name, Input input) {}

    private static final Set<String> NOT_ENTERED = Set.of(".git", "node_modules", "__MACOSX", ".venv", "__pycache__");
    private static final List<String> COMPANIONS = List.of("-wal", "-shm", "-journal");

    private final Scratch scratch = new Scratch();
    private final List<ZipArchive> archives = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();
    private final List<Refusal> refusals = new ArrayList<>();
    private final List<Refusal> skipped = new ArrayList<>();
    private final Predicate<Path> offLimits;
    private final ProgramFiles programFiles;
    private long nestedAllowance;

    private Bundle(Path root, Predicate<Path> offLimits) {
        this.programFiles = new ProgramFiles(root);
        this.offLimits = offLimits;
    }

    /** Folders that are off limits are never entered: opening a file of an open vault would drop its locks. */
    public static Bundle open(Path path, Predicate<Path> offLimits) {
        Bundle bundle = new Bundle(path, offLimits);
        try {
            if (Files.isDirectory(path)) {
                bundle.addFolder("", path);
            } else {
                bundle.add("", Input.of(path), 0);
            }
        } catch (RuntimeException e) {
            bundle.close();
            throw e;
        }
        Map<String, List<Input>> byName =
                bundle.parts.stream().map(Part::input).collect(Collectors.groupingBy(Input::name));
        bundle.parts.forEach(part -> part.input.join(byName));
        return bundle;
    }

    public List<Part> parts() {
        return parts;
    }

    public List<Refusal> refusals() {
        return refusals;
    }

    /** What was passed over on purpose, and why. */
    public List<Refusal> skipped() {
        return skipped;
    }

    @Override
    public void close() {
        try (scratch) {
            for (ZipArchive archive : archives) {
                archive.close();
            }
        } catch (IOException e) {
            throw Input.unreadable(e);
        }
    }

    private void addFolder(String name, Path folder) {
        List<Path> children;
        try (Stream<Path> listed = Files.list(folder)) {
            children = listed.sorted().toList();
        } catch (IOException e) {
            refusals.add(new Refusal(name, "The folder cannot be read: " + PrivateFiles.describe(e) + "."));
            return;
        }
        for (Path child : children) {
            String own = String.valueOf(child.getFileName());
            if (passesOver(join(name, own))) {
                continue;
            }
            if (Files.isRegularFile(child, LinkOption.NOFOLLOW_LINKS)) {
                add(join(name, own), Input.of(child), 0);
            } else if (!Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                skipped.add(new Refusal(join(name, own), "link or special file"));
            } else if (offLimits.test(child)) {
                skipped.add(new Refusal(join(name, own), "vault folder"));
            } else if (NOT_ENTERED.contains(own)) {
                skipped.add(new Refusal(join(name, own), "folder of a development tool"));
            } else {
                addFolder(join(name, own), child);
            }
        }
    }

    private void add(String name, Input input, int depth) {
        if (parts.size() >= Limits.FILES) {
            throw Limits.tooManyFiles();
        }
        if (!name.isEmpty() && isCompanion(input)) {
            return;
        }
        try {
            if (input.startsWith(ZipArchive.MAGIC)) {
                addArchive(name, input, depth);
            } else if (!isCompressed(input)) {
                parts.add(new Part(name, input));
            } else if (input.name().equals("memories.jsonl.gz")
                    && depth > 0
                    && input.sibling("memories.json").isPresent()) {
                skipped.add(new Refusal(name, "second copy of the same memories"));
            } else {
                add(name, unpacked(input), checked(depth + 1));
            }
        } catch (IOException e) {
            refusals.add(new Refusal(name, Input.unreadable(e).getMessage()));
        } catch (VaultException e) {
            refusals.add(new Refusal(name, e.getMessage()));
        }
    }

    private void addArchive(String name, Input input, int depth) throws IOException {
        int inner = checked(depth + 1);
        if (input.file().isPresent()) {
            nestedAllowance = Limits.expansionOf(input.size());
        }
        ZipArchive archive = ZipArchive.open(input.fileIn(scratch), scratch);
        archives.add(archive);
        // Archives inside an archive share its allowance, or each level would multiply it.
        nestedAllowance -=
                archive.members().values().stream().mapToLong(Input::size).sum();
        if (nestedAllowance < 0 && depth > 0) {
            throw Limits.expandsTooFar();
        }
        if (archive.isWorkbook()
                || archive.members().containsKey("[Content_Types].xml")
                || archive.members().containsKey("mimetype")) {
            parts.add(new Part(name, input));
            return;
        }
        if (archive.isCutShort()) {
            refusals.add(new Refusal(name, "The archive is cut short. What comes before the break was read."));
        }
        archive.members().forEach((path, member) -> {
            if (Arrays.stream(path.split("/")).anyMatch(NOT_ENTERED::contains)) {
                skipped.add(new Refusal(join(name, path), "file of a development tool"));
            } else if (!passesOver(join(name, path))) {
                add(join(name, path), member, inner);
            }
        });
    }

    private boolean passesOver(String name) {
        Optional<ProgramFiles.Sort> sort = programFiles.sortOf(name);
        sort.ifPresent(own -> skipped.add(new Refusal(name, own.reason())));
        return sort.isPresent();
    }

    private static int checked(int depth) {
        if (depth > Limits.ARCHIVE_DEPTH) {
            throw VaultException.badInput("Archives are nested deeper than the limit of " + Limits.ARCHIVE_DEPTH + ".");
        }
        return depth;
    }

    /** With gzip or Zstandard. */
    public static boolean isCompressed(Input input) {
        return input.startsWith("\u001F\u008B") || Zstandard.starts(input.head(4));
    }

    public static Input unpacked(Input packed) {
        boolean zstandard = Zstandard.starts(packed.head(4));
        Input.Opener opener = () -> Limits.unpacking(
                zstandard ? Zstandard.unpacking(packed.bytes()) : new GZIPInputStream(packed.bytes(), 1 << 16),
                Limits.expansionOf(packed.size()));
        return new Input(
                packed.name().replaceFirst("\\.(?:gz|zst)$", ""), packed.size(), opener, null, packed::sibling);
    }

    /** SQLite's side files are read with their database. */
    private static boolean isCompanion(Input input) {
        String name = input.name();
        return COMPANIONS.stream()
                .anyMatch(end -> name.endsWith(end)
                        && input.sibling(name.substring(0, name.length() - end.length()))
                                .isPresent());
    }

    private static String join(String folder, String name) {
        return folder.isEmpty() ? name : folder + "/" + name;
    }
}
