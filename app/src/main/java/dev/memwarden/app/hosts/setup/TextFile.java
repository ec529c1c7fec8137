package dev.memwarden.app.hosts.setup;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.store.PrivateFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;

/** Someone else's text file, to be written back in the encoding, and with the byte order mark, that it came in. */
record TextFile(String text, Charset charset, boolean marked) {
    private static final String MARK = "\uFEFF";
    private static final long MAX_BYTES = 64L * 1024 * 1024;

    /** A missing file reads as empty. */
    static TextFile read(Path file) throws IOException {
        if (!Files.exists(file)) {
            return new TextFile("", StandardCharsets.UTF_8, false);
        }
        if (Files.size(file) > MAX_BYTES) {
            throw VaultException.badInput("it is larger than 64 MiB");
        }
        byte[] bytes = Files.readAllBytes(file);
        Charset charset = charsetOf(bytes);
        try {
            String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return new TextFile(text.startsWith(MARK) ? text.substring(1) : text, charset, text.startsWith(MARK));
        } catch (CharacterCodingException e) {
            throw VaultException.badInput("it is not text in UTF-8 or UTF-16");
        }
    }

    /** Replaces the file in one step. A link stays a link, and the permissions stay as they were. */
    void write(Path file, String newText) throws IOException {
        boolean exists = Files.exists(file);
        Path target = exists ? file.toRealPath() : file;
        PosixFileAttributeView view = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        Set<PosixFilePermission> permissions =
                exists && view != null ? view.readAttributes().permissions() : null;
        PrivateFiles.replace(target, ((marked ? MARK : "") + newText).getBytes(charset));
        if (permissions != null) {
            Files.setPosixFilePermissions(target, permissions);
        }
    }

    private static Charset charsetOf(byte[] bytes) {
        int start = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
        return switch (start) {
            case 0xFFFE -> StandardCharsets.UTF_16LE;
            case 0xFEFF -> StandardCharsets.UTF_16BE;
            default -> StandardCharsets.UTF_8;
        };
    }
}
