package dev.memwarden.engine.files;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A private temporary folder for what can be read only from a file of its own. Closing removes it. */
public final class Scratch implements AutoCloseable {
    private static final String PREFIX = "memwarden-read-";
    private static final Pattern NAME = Pattern.compile(PREFIX + "(\\d{1,18})-.*");

    private final Path parent;
    private @Nullable Path folder;
    private @Nullable Thread atExit;
    private int files;

    public Scratch() {
        this(Path.of(System.getProperty("java.io.tmpdir")));
    }

    public Scratch(Path parent) {
        this.parent = parent;
    }

    /** A path at which there is nothing yet. */
    public Path next() throws IOException {
        if (folder == null) {
            Path made = Files.createTempDirectory(
                    parent, PREFIX + ProcessHandle.current().pid() + "-");
            PrivateFiles.createFolder(made);
            folder = made;
            // A copy of someone's memory must not outlive a Ctrl-C.
            atExit = new Thread(() -> delete(made.toFile()));
            Runtime.getRuntime().addShutdownHook(atExit);
            sweep(made);
        }
        return folder.resolve("copy-" + ++files);
    }

    @Override
    public void close() {
        if (folder != null && delete(folder.toFile())) {
            folder = null;
            try {
                Runtime.getRuntime().removeShutdownHook(Objects.requireNonNull(atExit));
            } catch (IllegalStateException exiting) {
                // The hook is running already, and finds nothing left.
            }
        }
    }

    /** Removes the folders that this user's processes left when they were killed. A link is never followed. */
    private void sweep(Path own) {
        try (DirectoryStream<Path> others = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path other : others) {
                Matcher name = NAME.matcher(String.valueOf(other.getFileName()));
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
                        && Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
                        && Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(own))) {
                    delete(other.toFile());
                }
            }
        } catch (IOException | DirectoryIteratorException raced) {
            // Another process is sweeping too, and the next reading tries again.
        }
    }

    /** What cannot go now, because a virus scanner has it open for example, is tried again at exit. */
    private static boolean delete(File file) {
        Stream.ofNullable(file.listFiles()).flatMap(Arrays::stream).forEach(Scratch::delete);
        return file.delete() || !file.exists();
    }
}
