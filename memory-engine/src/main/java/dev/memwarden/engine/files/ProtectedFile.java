package dev.memwarden.engine.files;

import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * A file that a slip must not cost. It is told from its content, since people rename files, and a damaged one still
 * counts.
 *
 * @param owner the id of its vault, and for a host's key also of its slot; empty if that cannot be told
 * @param version grows with each newer one of its kind and owner
 */
public record ProtectedFile(Kind kind, String owner, long version) {
    /** What it is, as a refusal names it. */
    public enum Kind {
        BACKUP("a backup"),
        LEDGER("an erasure ledger"),
        KEY("a key"),
        CERTIFICATE("a signed certificate"),
        CERTIFICATE_PDF("a certificate"),
        CHAIN_HEAD("a chain head");

        private final String words;

        Kind(String words) {
            this.words = words;
        }

        String words() {
            return words;
        }
    }

    private static final int HEAD_BYTES = 64 * 1024;
    private static final long MAX_DOCUMENT_BYTES = 32 << 20;
    private static final Pattern BACKUP_START = Pattern.compile("(?s)PK\3\4.{26}keys\\.json");
    private static final Pattern LEDGER = Pattern.compile("\\W{0,4}memwarden-ledger \\d+ (\\w*)");
    private static final Pattern HOST_KEY = Pattern.compile("memwarden-key:\\d+:(\\w*:\\w*)");
    private static final Pattern FORMAT =
            Pattern.compile("\"format\"\\s*:\\s*\"memwarden-(keys|erasure-certificate|chain-head)\"");
    private static final Pattern RECOVERY_KEY =
            Pattern.compile("(?<![\\w-])\\p{Alnum}{5}(?:-\\p{Alnum}{5}){7}(?![\\w-])");
    private static final Pattern BARE_KEY = Pattern.compile("\\W*+(?:(?:\\p{Alnum}{5}\\W*+){8}|\\p{XDigit}{64}\\W*+)");
    private static final Pattern PEM = Pattern.compile("(?m)^-----BEGIN [A-Z ]*(PRIVATE KEY|CERTIFICATE)-----");

    /** One that is about to be made, and so is newer than any of its owner's. */
    public static ProtectedFile newest(Kind kind, String owner) {
        return new ProtectedFile(kind, owner, Long.MAX_VALUE);
    }

    /** Empty for any other file. */
    public static Optional<ProtectedFile> of(Path file) throws IOException {
        String bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
        }
        if (bytes.startsWith("PK\3\4")) {
            return backup(file, BACKUP_START.matcher(bytes).lookingAt());
        }
        if (bytes.startsWith("%PDF-")) {
            return Files.size(file) > MAX_DOCUMENT_BYTES ? Optional.empty() : PdfMarks.find(Files.readAllBytes(file));
        }
        // All that is looked for is ASCII, which an editor may have saved as UTF-16.
        return text(file, bytes.replace("\0", ""));
    }

    boolean supersedes(ProtectedFile earlier) {
        return kind == earlier.kind && owner.equals(earlier.owner) && version >= earlier.version;
    }

    private static Optional<ProtectedFile> text(Path file, String head) throws IOException {
        Matcher ledger = LEDGER.matcher(head);
        if (ledger.lookingAt()) {
            try (Stream<String> lines = Files.lines(file, StandardCharsets.ISO_8859_1)) {
                long entries = lines.filter(line -> line.contains("{")).count();
                return Optional.of(new ProtectedFile(Kind.LEDGER, ledger.group(1), entries));
            }
        }
        Matcher format = FORMAT.matcher(head);
        if (format.find()) {
            return Optional.of(
                    switch (format.group(1)) {
                        case "keys" -> unowned(Kind.KEY);
                        case "chain-head" -> signed(Kind.CHAIN_HEAD, file, "at");
                        default -> signed(Kind.CERTIFICATE, file, "issuedAt");
                    });
        }
        Matcher token = HOST_KEY.matcher(head);
        if (token.find()) {
            return Optional.of(new ProtectedFile(Kind.KEY, token.group(1), 0));
        }
        Matcher pem = PEM.matcher(head);
        if (pem.find()) {
            return Optional.of(unowned(pem.group(1).equals("CERTIFICATE") ? Kind.CERTIFICATE : Kind.KEY));
        }
        boolean key =
                RECOVERY_KEY.matcher(head).find() || BARE_KEY.matcher(head).matches();
        return key ? Optional.of(unowned(Kind.KEY)) : Optional.empty();
    }

    private static Optional<ProtectedFile> backup(Path file, boolean startsLikeOne) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1)) {
            ZipEntry manifest = zip.getEntry("manifest.json");
            if (manifest != null && zip.getEntry("keys.json") != null) {
                return Optional.of(
                        signed(Kind.BACKUP, zip.getInputStream(manifest).readNBytes(HEAD_BYTES), "at"));
            }
        } catch (ZipException | IllegalArgumentException cutShort) {
            // Its start still tells.
        }
        return startsLikeOne ? Optional.of(unowned(Kind.BACKUP)) : Optional.empty();
    }

    private static ProtectedFile signed(Kind kind, Path file, String timeField) throws IOException {
        return Files.size(file) > MAX_DOCUMENT_BYTES
                ? unowned(kind)
                : signed(kind, Files.readAllBytes(file), timeField);
    }

    private static ProtectedFile signed(Kind kind, byte[] document, String timeField) {
        try {
            JsonNode json = Json.mapper().readTree(document);
            Instant time = Instant.parse(json.path(timeField).asString(""));
            return new ProtectedFile(kind, json.path("vault").asString(""), time.getEpochSecond());
        } catch (JacksonException | DateTimeParseException damaged) {
            return unowned(kind);
        }
    }

    private static ProtectedFile unowned(Kind kind) {
        return new ProtectedFile(kind, "", 0);
    }
}
