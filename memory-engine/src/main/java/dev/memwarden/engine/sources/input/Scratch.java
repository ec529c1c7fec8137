package dev.memwarden.engine.sources.input;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.store.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A private temporary folder for what can be read only from a file of its own. Closing removes it. */
@Api
public final class Scratch implements AutoCloseable {
    private @Nullable Path folder;
    private @Nullable Thread atExit;
    private int files;

    /** A path at which there is nothing yet. */
    public Path next() throws IOException {
        if (folder == null) {
            Path made = Files.createTempDirectory("memwarden-read");
            PrivateFiles.createFolder(made);
            folder = made;
            // A copy of someone's memory must not outlive a Ctrl-C.
            atExit = new Thread(() -> delete(made.toFile()));
            Runtime.getRuntime().addShutdownHook(atExit);
        }
        return folder.resolve("copy-" + ++files);
    }

    /** The input's own file, or a copy if it has none. */
    Path fileOf(Input input) throws IOException {
        Optional<Path> own = input.file();
        return own.isPresent() ? own.get() : copy(input, next());
    }

    static Path copy(Input input, Path target) throws IOException {
        try (InputStream in = input.bytes()) {
            Files.copy(in, target, StandardCopyOption.REPLACE_EXISTING);
        }
        return target;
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

    /** What cannot go now, because a virus scanner has it open for example, is tried again at exit. */
    private static boolean delete(File file) {
        Stream.ofNullable(file.listFiles()).flatMap(Arrays::stream).forEach(Scratch::delete);
        return file.delete() || !file.exists();
    }
}
