package dev.memwarden.engine.files;

import dev.memwarden.engine.VaultException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Writes every file that a user names: whole or not at all, and readable by its owner only. It never replaces a {@link
 * ProtectedFile}, an imported source or anything in a vault's folder, except that a vault's own protected file gives
 * way to a newer one. A refusal is {@code BAD_INPUT}, and a failure to write is {@code STORAGE}.
 */
public final class OutputFiles {
    private final Predicate<Path> isImported;

    /** The predicate is given the real path of a file that exists. */
    public OutputFiles(Predicate<Path> isImported) {
        this.isImported = isImported;
    }

    /** Refuses what {@link #write} would, so that a caller can ask before long or irreversible work. */
    public void check(Path file) {
        check(file, null);
    }

    /** As {@link #check(Path)}, for an output that is itself protected. */
    public void check(Path file, @Nullable ProtectedFile output) {
        Path target = Destinations.real(file);
        Path folder = target.getParent();
        if (folder == null || Files.isDirectory(target)) {
            throw VaultException.badInput("That is a folder. Give the name of a file to write.");
        }
        Destinations.requireOutsideVaults(target);
        if (isDevice(file)) {
            return;
        }
        if (!Files.isDirectory(folder)) {
            throw VaultException.badInput("The folder for the file does not exist.");
        }
        try {
            if (Files.exists(target)) {
                requireReplaceable(target, output);
            }
            if (!Files.isWritable(folder)) {
                throw new AccessDeniedException(null);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Refuses two outputs of one command that are the same file. */
    public static void requireDistinct(Path first, Path second) {
        if (Destinations.real(first)
                .toString()
                .equalsIgnoreCase(Destinations.real(second).toString())) {
            throw VaultException.badInput("Both outputs would go to the same file. Give each a name of its own.");
        }
    }

    public void write(Path file, String text) {
        write(file, null, text);
    }

    public void write(Path file, @Nullable ProtectedFile output, String text) {
        write(file, output, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    public void write(Path file, PrivateFiles.Content content) {
        write(file, null, content);
    }

    public void write(Path file, @Nullable ProtectedFile output, PrivateFiles.Content content) {
        replace(file, output, content, next -> {});
    }

    /** For a file with no personal data in it, which a program reads as another user. */
    public void writeReadableByAll(Path file, String text) {
        replace(file, null, out -> out.write(text.getBytes(StandardCharsets.UTF_8)), next -> {
            PosixFileAttributeView view = Files.getFileAttributeView(next, PosixFileAttributeView.class);
            if (view != null) {
                view.setPermissions(PosixFilePermissions.fromString("rw-r--r--"));
            }
        });
    }

    private void replace(
            Path file, @Nullable ProtectedFile output, PrivateFiles.Content content, PrivateFiles.BeforeSwap last) {
        check(file, output);
        try {
            if (isDevice(file)) {
                try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
                    content.writeTo(out);
                }
            } else {
                PrivateFiles.replace(Destinations.real(file), content, last);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void requireReplaceable(Path target, @Nullable ProtectedFile output) throws IOException {
        if (isImported.test(target)) {
            throw occupied("a source that was imported");
        }
        ProtectedFile there = ProtectedFile.of(target).orElse(null);
        if (there == null || (output != null && output.supersedes(there))) {
            return;
        }
        if (output == null || output.kind() != there.kind() || there.kind() == ProtectedFile.Kind.KEY) {
            throw occupied(there.kind().words());
        }
        throw occupied(there.kind().words()
                + (output.owner().equals(there.owner()) ? " that is newer" : " that is damaged or another vault's"));
    }

    /** A pipe or a device, such as /dev/stdout, is written to and never replaced. */
    private static boolean isDevice(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file);
    }

    private static VaultException occupied(String what) {
        return VaultException.badInput("The file that is already there is " + what + ". Choose another name.");
    }

    private static VaultException failure(IOException cause) {
        return PrivateFiles.failure("write the file", cause);
    }
}
