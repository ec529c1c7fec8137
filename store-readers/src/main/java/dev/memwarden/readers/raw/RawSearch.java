package dev.memwarden.readers.raw;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Found;
import dev.memwarden.engine.connector.Seeker;
import dev.memwarden.engine.connector.Trace;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.files.Scratch;
import dev.memwarden.readers.input.Bundle;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.Input;
import dev.memwarden.readers.input.Limits;
import dev.memwarden.readers.input.ProgramFiles;
import dev.memwarden.readers.input.SqliteFiles;
import dev.memwarden.readers.input.ZipArchive;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** One search of one source: every file and its name, every archive's members, every cell of every database. */
public final class RawSearch implements Found {
    private static final int BLOCK = 1 << 16;
    private static final int OVERLAP = 1 << 12;

    private static final int TAR_BLOCK = 512;

    private final Findings findings;
    private final Progress progress;
    private final Set<String> leftOut = new TreeSet<>();
    private long mayUnpack;
    private @Nullable ProgramFiles programFiles;

    public RawSearch(Collection<? extends Seeker> seekers, Progress progress) {
        this.findings = new Findings(seekers);
        this.progress = progress;
    }

    /** Folders that are off limits are never entered: opening a file of an open vault would drop its locks. */
    public RawSearch path(Path root, Predicate<Path> offLimits) {
        name("", String.valueOf(root.getFileName()));
        findings.searchUnsure("", String.valueOf(root.getParent()), "the name of a folder that it lies in");
        if (Files.isDirectory(root)) {
            programFiles = new ProgramFiles(root);
            folder("", root, root, offLimits);
        } else if (Files.isRegularFile(root)) {
            file("", Input.of(root), 0);
        } else {
            findings.unreached("", "It is no longer where it was read.");
        }
        return this;
    }

    public RawSearch server(ForeignDatabase database, Predicate<String> tablesLeftOut) {
        new TableSearch(findings, "", progress).in(database, tablesLeftOut);
        return this;
    }

    public RawSearch unreached(String reason) {
        findings.unreached("", reason);
        return this;
    }

    public void unreached(String file, String reason) {
        findings.unreached(file, reason);
    }

    /** Searches a file that lies outside the source and belongs with one of its files, under whose name it is reported. */
    public void beside(Path companion, String file) {
        beside(companion, file, folder -> true, " beside it: ");
    }

    /** The same for a file or folder that erasing in the source may not reach. */
    public void copy(Path copy, Predicate<Path> offLimits) {
        beside(copy, "", offLimits, " beside it (import that too): ");
    }

    private void beside(Path companion, String file, Predicate<Path> offLimits, String note) {
        RawSearch own = new RawSearch(findings.seekers(), progress).path(companion, offLimits);
        leftOut.addAll(own.leftOut);
        UnaryOperator<String> where = inner -> companion.getFileName() + (inner.isEmpty() ? "" : "/" + inner) + note;
        findings.seekers()
                .forEach(seeker -> own.traces(seeker)
                        .forEach(trace -> findings.add(
                                seeker,
                                new Trace(
                                        file,
                                        where.apply(trace.file()) + trace.place(),
                                        trace.kind(),
                                        trace.excerpt()))));
    }

    @Override
    public List<Trace> traces(Seeker seeker) {
        return findings.of(seeker);
    }

    @Override
    public List<String> leftOut() {
        return List.copyOf(leftOut);
    }

    private void folder(String name, Path folder, Path root, Predicate<Path> offLimits) {
        List<Path> children;
        try (Stream<Path> listed = Files.list(folder)) {
            children = listed.sorted().toList();
        } catch (IOException e) {
            findings.unreached(name, "The folder cannot be read: " + PrivateFiles.describe(e) + ".");
            return;
        }
        for (Path child : children) {
            String own = String.valueOf(child.getFileName());
            Optional<String> installed = Objects.requireNonNull(programFiles).installedAt(join(name, own));
            if (installed.isPresent()) {
                leftOut.add(installed.get());
                continue;
            }
            name(join(name, own), own);
            if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                if (!offLimits.test(child)) {
                    folder(join(name, own), child, root, offLimits);
                }
            } else if (Files.isSymbolicLink(child) && Files.exists(child)) {
                link(join(name, own), child, root, offLimits);
            } else if (Files.isRegularFile(child, LinkOption.NOFOLLOW_LINKS) && !isLogOfDatabase(Input.of(child))) {
                file(join(name, own), Input.of(child), 0);
            }
        }
    }

    /** The other program reads through a link, so what it leads to outside the source counts too. */
    private void link(String name, Path link, Path root, Predicate<Path> offLimits) {
        try {
            Path target = link.toRealPath();
            if (target.startsWith(root.toRealPath())) {
                return;
            }
            if (Files.isRegularFile(target) && !offLimits.test(Objects.requireNonNull(target.getParent()))) {
                file(name, Input.of(target), 0);
            } else if (Files.isDirectory(target) && !offLimits.test(target)) {
                findings.unreached(name, "It is a link to a folder outside the source.");
            }
        } catch (IOException e) {
            findings.unreached(name, Input.unreadable(e).getMessage());
        }
    }

    private void file(String name, Input input, int depth) {
        progress.throwIfCancelled();
        mayUnpack = depth == 0 ? Limits.expansionOf(input.size()) : mayUnpack;
        try (Scratch scratch = new Scratch()) {
            boolean archive = input.startsWith(ZipArchive.MAGIC);
            boolean compressed = Bundle.isCompressed(input);
            boolean tar = new String(input.head(TAR_BLOCK), StandardCharsets.ISO_8859_1).startsWith("ustar", 257);
            if ((archive || compressed || tar) && depth > Limits.ARCHIVE_DEPTH) {
                findings.unreached(name, "Archives are nested deeper than the limit.");
            } else if (archive) {
                archive(name, input, depth, scratch);
            } else if (compressed) {
                file(name, Bundle.unpacked(input), depth + 1);
            } else if (tar) {
                tar(name, input, depth, scratch);
            } else if (input.startsWith(SqliteFiles.MAGIC)) {
                database(name, input, scratch);
            } else {
                bytes(name, input);
            }
        } catch (IOException e) {
            findings.unreached(name, Input.unreadable(e).getMessage());
        } catch (VaultException e) {
            progress.throwIfCancelled();
            findings.unreached(name, e.getMessage());
        }
    }

    private void archive(String name, Input input, int depth, Scratch scratch) throws IOException {
        Path path = input.fileIn(scratch);
        findings.search(name, new Readings(commentOf(path)).joined(), offset -> "the archive's comment");
        try (ZipArchive archive = ZipArchive.open(path, scratch)) {
            if (archive.isCutShort()) {
                findings.unreached(name, "The archive is encrypted, damaged or cut short.");
            }
            mayUnpack -=
                    archive.members().values().stream().mapToLong(Input::size).sum();
            if (mayUnpack < 0) {
                throw Limits.expandsTooFar();
            }
            archive.members().forEach((inside, member) -> {
                name(join(name, inside), inside);
                if (!isLogOfDatabase(member)) {
                    file(join(name, inside), member, depth + 1);
                }
            });
        }
    }

    private static byte[] commentOf(Path archive) throws IOException {
        try (ZipFile zip = new ZipFile(archive.toFile(), StandardCharsets.ISO_8859_1)) {
            return Objects.requireNonNullElse(zip.getComment(), "").getBytes(StandardCharsets.ISO_8859_1);
        } catch (ZipException reportedWithItsMembers) {
            return new byte[0];
        }
    }

    /** A header holds the member's name and owner. A long name is a member of its own. */
    private void tar(String name, Input input, int depth, Scratch scratch) throws IOException {
        try (InputStream in = input.bytes()) {
            for (byte[] header = in.readNBytes(TAR_BLOCK);
                    header.length == TAR_BLOCK;
                    header = in.readNBytes(TAR_BLOCK)) {
                String size = new String(header, 124, 12, StandardCharsets.ISO_8859_1).trim();
                String member = join(name, new String(header, 0, 100, StandardCharsets.UTF_8).trim());
                findings.search(member, new Readings(header).joined(), offset -> "its name or owner");
                if (size.matches("[0-7]+")) {
                    long length = Long.parseLong(size, 8);
                    Path copy = scratch.next();
                    try (FileChannel out =
                            FileChannel.open(copy, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                        out.transferFrom(Channels.newChannel(in), 0, length);
                    }
                    file(member, Input.of(copy), depth + 1);
                    Files.delete(copy);
                    in.readNBytes((int) (-length & (TAR_BLOCK - 1)));
                } else if (!size.isEmpty()) {
                    throw new ZipException("No header");
                }
            }
        }
    }

    private void database(String name, Input input, Scratch scratch) throws IOException {
        try (ForeignDatabase database = SqliteFiles.copyOf(input, scratch)) {
            new TableSearch(findings, name, progress).in(database, table -> false);
            new UnusedSpace(findings, name).in(input, database, scratch);
        } catch (ForeignDatabase.Failure e) {
            findings.unreached(name, e.getMessage());
            bytes(name, input);
        }
    }

    /** In blocks that overlap, and that begin and end with a line where there is one. */
    private void bytes(String name, Input input) throws IOException {
        byte[] head = input.head(BLOCK);
        // What fits one block may be a zlib stream, as Git's objects are, and is then seen through.
        boolean mayBeNoise = Opaque.startsLikeMedia(head) || (head.length < BLOCK && input.startsWith("x"));
        boolean hidden = Opaque.startsLikePacked(head);
        OwnerColumns owners = new OwnerColumns(new String(head, StandardCharsets.UTF_8).replace("\0", ""));
        byte[] block = new byte[BLOCK];
        try (InputStream in = input.bytes()) {
            long firstLine = 1;
            for (int kept = 0, length = BLOCK; length == BLOCK; ) {
                progress.throwIfCancelled();
                length = kept + in.readNBytes(block, kept, BLOCK - kept);
                byte[] part = Arrays.copyOf(block, length < BLOCK ? length : startOfLine(block, BLOCK));
                hidden |= !search(name, part, firstLine) || (!mayBeNoise && Opaque.isNoise(part));
                if (!owners.isEmpty()) {
                    searchOwners(name, owners, part, firstLine);
                }
                int next = length < BLOCK ? 0 : startOfLine(block, part.length - OVERLAP);
                firstLine +=
                        IntStream.range(0, next).filter(at -> block[at] == '\n').count();
                kept = length - next;
                System.arraycopy(block, next, block, 0, kept);
            }
        }
        if (hidden && !is(name, ProgramFiles.Sort.CREDENTIALS)) {
            findings.unreached(name, Opaque.REASON);
        }
    }

    /** Returns whether all of it could be read. */
    private boolean search(String name, byte[] part, long firstLine) {
        Readings readings = new Readings(part);
        long lines =
                IntStream.range(0, part.length).filter(at -> part[at] == '\n').count();
        for (Readings.Reading reading : readings.all()) {
            findings.search(name, reading.text(), offset -> {
                long within = reading.text()
                        .chars()
                        .limit(offset)
                        .filter(unit -> unit == '\n')
                        .count();
                return "line " + (firstLine + Math.min(lines, reading.line() + within));
            });
        }
        return readings.isWhole();
    }

    private void searchOwners(String name, OwnerColumns owners, byte[] part, long firstLine) {
        long number = firstLine;
        for (String line :
                new String(part, StandardCharsets.UTF_8).replace("\0", "").split("\n", -1)) {
            for (String owner : owners.ownersOf(line)) {
                findings.owned(name, owner, line, "line " + number);
            }
            number++;
        }
    }

    /** The last start of a line, or else of a word, shortly before the limit. A word that is cut in two could be a name. */
    private static int startOfLine(byte[] block, int limit) {
        for (char border : new char[] {'\n', ' '}) {
            for (int at = limit; at > limit - OVERLAP; at--) {
                if (block[at - 1] == border) {
                    return at;
                }
            }
        }
        return limit;
    }

    /** A zip file's names may be in any encoding, and come as Latin-1. */
    private void name(String file, String name) {
        boolean narrow = name.chars().allMatch(unit -> unit < 256);
        String text = narrow
                ? name + Readings.APART + new String(name.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8)
                : name;
        findings.search(file, text, offset -> "its name");
    }

    private boolean is(String name, ProgramFiles.Sort sort) {
        return programFiles != null && programFiles.sortOf(name).equals(Optional.of(sort));
    }

    /** SQLite's side files are searched with their database. */
    private static boolean isLogOfDatabase(Input input) {
        String database = input.name().replaceFirst("-(wal|shm|journal)$", "");
        return !database.equals(input.name())
                && input.sibling(database)
                        .filter(file -> file.startsWith(SqliteFiles.MAGIC))
                        .isPresent();
    }

    private static String join(String folder, String name) {
        return folder.isEmpty() ? name : folder + "/" + name;
    }
}
