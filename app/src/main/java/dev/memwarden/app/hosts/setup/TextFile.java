package dev.memwarden.app.hosts.setup;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.readers.input.Encoding;
import dev.memwarden.readers.input.Input;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Arrays;

/** Someone else's text file, to be written back in the encoding, and with the byte order mark, that it came in. */
record TextFile(String text, Encoding encoding) {
    private static final long MAX_BYTES = 64L * 1024 * 1024;

    /** A missing file reads as empty. */
    static TextFile read(Path file) throws IOException {
        if (!Files.exists(file)) {
            return new TextFile("", new Encoding(StandardCharsets.UTF_8, 0, false));
        }
        if (Files.size(file) > MAX_BYTES) {
            throw VaultException.badInput("it is larger than 64 MiB");
        }
        byte[] bytes = Files.readAllBytes(file);
        Input input = Input.of("", bytes).in(StandardCharsets.UTF_8);
        String text = input.textHead(bytes.length);
        if (!Arrays.equals(input.encoding().encode(text), bytes)) {
            throw VaultException.badInput("it is not text in UTF-8 or UTF-16");
        }
        return new TextFile(text, input.encoding());
    }

    /** Replaces the file in one step. A link stays a link, and the permissions stay as they were. */
    void write(Path file, String newText) throws IOException {
        boolean exists = Files.exists(file);
        Path target = exists ? file.toRealPath() : file;
        PrivateFiles.replace(target, out -> out.write(encoding.encode(newText)), next -> {
            PosixFileAttributeView view = Files.getFileAttributeView(target, PosixFileAttributeView.class);
            if (exists && view != null) {
                Files.setPosixFilePermissions(next, view.readAttributes().permissions());
            }
        });
    }
}
