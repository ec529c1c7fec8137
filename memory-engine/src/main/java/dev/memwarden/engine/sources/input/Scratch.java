package dev.memwarden.engine.sources.input;

import dev.memwarden.engine.store.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A private temporary folder for what can be read only from a file of its own. Closing removes it. */
public final class Scratch implements AutoCloseable {
    private @Nullable Path folder;
    private int files;

    /** A path at which there is no file yet. */
    public Path next() throws IOException {
        if (folder == null) {
            folder = Files.createTempDirectory("memwarden-read");
            PrivateFiles.createFolder(folder);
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
        if (folder == null) {
            return;
        }
        try (DirectoryStream<Path> copies = Files.newDirectoryStream(folder)) {
            for (Path copy : copies) {
                Files.delete(copy);
            }
            Files.delete(folder);
            folder = null;
        } catch (IOException e) {
            throw PrivateFiles.failure("remove a temporary copy", e);
        }
    }
}
