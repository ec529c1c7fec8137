package dev.memwarden.app.hosts;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A Git repository as its own files tell of it. Git is not run, and nothing is written.
 *
 * @param root its main working tree; for a folder in no repository, that folder
 * @param marks what stays the same when it is moved, the surest first
 * @param isUnmistakable whether a repository with none of these marks is certainly another
 */
record Repository(Path root, List<String> marks, boolean isUnmistakable) {
    private static final int LONGEST_FILE = 256 * 1024;
    private static final Pattern ORIGIN =
            Pattern.compile("(?im)^\\s*\\[remote \"origin\"][^\\[]*?^\\s*url\\s*=\\s*\"?([^\\s\"]+)");

    /** The repository that a folder lies in. One in the home folder, as for dotfiles, does not count. */
    static Repository around(Path folder, Path home) {
        Path start = real(folder);
        return Stream.iterate(start, Objects::nonNull, Path::getParent)
                .takeWhile(Predicate.not(real(home)::equals))
                .filter(candidate -> Files.exists(candidate.resolve(".git")))
                .findFirst()
                .map(Repository::at)
                .orElse(new Repository(start, List.of(), false));
    }

    /** With links resolved as far as it exists. */
    static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException missing) {
            Path parent = path.getParent();
            return parent == null
                    ? path
                    : real(parent).resolve(path.getFileName()).normalize();
        }
    }

    private static Repository at(Path tree) {
        // In a worktree .git is a file that names a folder, in which "commondir" names the repository's own.
        Path own = named(tree.resolve(".git"), "gitdir:", tree).orElse(tree.resolve(".git"));
        Path common = named(own.resolve("commondir"), "", own)
                .or(() -> Optional.ofNullable(own.getParent())
                        .filter(parent -> parent.endsWith("worktrees"))
                        .map(Path::getParent))
                .orElse(own);
        Path root = common.equals(own)
                ? tree
                : common.endsWith(".git") ? Objects.requireNonNull(common.getParent()) : common;
        List<String> marks = new ArrayList<>();
        // Git writes this file once. Its time outlasts a move to another disk, unless an archive has rounded it.
        Optional<BasicFileAttributes> description = attributes(common.resolve("description"));
        description
                .or(() -> attributes(common))
                .ifPresent(file -> marks.add("made " + file.lastModifiedTime()
                        + (description.isPresent() && file.lastModifiedTime().to(TimeUnit.MICROSECONDS) % 1_000_000 != 0
                                ? ""
                                : " " + Objects.requireNonNullElse(file.fileKey(), root))));
        Matcher origin = ORIGIN.matcher(read(common.resolve("config")));
        if (origin.find()) {
            marks.add("origin " + address(origin.group(1)));
        }
        return new Repository(root, marks, description.isPresent());
    }

    /** The same for SSH and HTTPS, and without a password. */
    private static String address(String url) {
        return url.toLowerCase(Locale.ROOT)
                .replaceFirst("^\\w+://", "")
                .replaceFirst("^[^/]*@", "")
                .replaceFirst(":(?:\\d+/|/)?", "/")
                .replaceFirst("(?:\\.git)?/*$", "");
    }

    private static Optional<Path> named(Path file, String label, Path base) {
        String line = read(file).strip().lines().findFirst().orElse("");
        try {
            return line.isEmpty() || !line.startsWith(label)
                    ? Optional.empty()
                    : Optional.of(
                            real(base.resolve(line.substring(label.length()).strip())));
        } catch (InvalidPathException garbled) {
            return Optional.empty();
        }
    }

    private static String read(Path file) {
        if (!Files.isRegularFile(file)) {
            return "";
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(LONGEST_FILE), StandardCharsets.UTF_8);
        } catch (IOException unreadable) {
            return "";
        }
    }

    private static Optional<BasicFileAttributes> attributes(Path file) {
        try {
            return Optional.of(Files.readAttributes(file, BasicFileAttributes.class));
        } catch (IOException missing) {
            return Optional.empty();
        }
    }
}
