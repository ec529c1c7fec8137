package dev.memwarden.engine.backup;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.keys.KeySlots;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.keys.SignedJson;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.text.Json;
import java.io.EOFException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A backup file: a ZIP of the encrypted database, the key slots and the ledger, with a signed manifest of their hashes.
 *
 * @param fingerprint of the key that signed it
 */
record BackupArchive(String id, String vaultId, Instant at, long memories, String fingerprint) {
    static final List<String> PARTS = List.of(KeySlots.FILE_NAME, Ledger.FILE_NAME, Database.FILE_NAME);

    private static final String MANIFEST = "manifest.json";
    private static final String FORMAT = "memwarden-backup";
    private static final int VERSION = 1;
    private static final int MAX_MANIFEST_BYTES = 64 * 1024;

    /** Packs the parts that are in the folder. */
    void write(Path folder, OutputStream out, Keyring keyring) throws IOException {
        ObjectNode manifest = Json.object()
                .put("id", id)
                .put("vault", vaultId)
                .put("at", at.toString())
                .put("memories", memories);
        ObjectNode parts = manifest.putObject("parts");
        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (String part : PARTS) {
                zip.putNextEntry(new ZipEntry(part));
                long size = Files.size(folder.resolve(part));
                try (InputStream in = Files.newInputStream(folder.resolve(part))) {
                    parts.putObject(part).put("bytes", size).put("sha256", transfer(in, zip, size));
                }
            }
            zip.putNextEntry(new ZipEntry(MANIFEST));
            zip.write(SignedJson.sign(keyring, FORMAT, VERSION, manifest).getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Checks a backup against its manifest, and unpacks it into the folder if one is given. */
    static BackupArchive read(Path file, @Nullable Path folder) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw VaultException.badInput("The backup file is missing or cannot be read.");
        }
        try (ZipFile zip = new ZipFile(file.toFile())) {
            SignedJson.Checked signed = manifest(zip);
            ObjectNode manifest = signed.content();
            for (String part : PARTS) {
                try (InputStream in = open(zip, part);
                        OutputStream out = create(folder, part)) {
                    var expected = manifest.path("parts").path(part);
                    if (!transfer(in, out, expected.path("bytes").asLong(0))
                            .equals(expected.path("sha256").asString(""))) {
                        throw damaged("its " + part + " does not match the manifest");
                    }
                }
            }
            return new BackupArchive(
                    manifest.path("id").asString(""),
                    manifest.path("vault").asString(""),
                    Instant.parse(manifest.path("at").asString("")),
                    manifest.path("memories").asLong(0),
                    signed.fingerprint());
        } catch (ZipException | EOFException | IllegalArgumentException | DateTimeParseException e) {
            throw damaged("it is cut short, altered, or not a Memwarden backup");
        } catch (IOException e) {
            throw PrivateFiles.failure("unpack the backup", e);
        }
    }

    /** Whether the file looks like a backup, sound or not. */
    static boolean resembles(Path file) {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            return zip.getEntry(MANIFEST) != null && zip.getEntry(KeySlots.FILE_NAME) != null;
        } catch (IOException | IllegalArgumentException notAZip) {
            return false;
        }
    }

    static VaultException damaged(String how) {
        return VaultException.badInput("This backup is damaged: " + how + ". Nothing was changed.");
    }

    private static SignedJson.Checked manifest(ZipFile zip) throws IOException {
        try (InputStream in = open(zip, MANIFEST)) {
            SignedJson.Checked signed = SignedJson.verify(in.readNBytes(MAX_MANIFEST_BYTES), FORMAT, VERSION);
            if (!signed.valid()) {
                throw damaged("its manifest was altered");
            }
            return signed;
        }
    }

    private static InputStream open(ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw damaged("it has no " + name);
        }
        return zip.getInputStream(entry);
    }

    private static OutputStream create(@Nullable Path folder, String part) throws IOException {
        if (folder == null) {
            return OutputStream.nullOutputStream();
        }
        PrivateFiles.touch(folder.resolve(part));
        return new FileOutputStream(folder.resolve(part).toFile());
    }

    /** Returns the SHA-256 of what passed. It stops soon after the stated size, whatever the entry unpacks to. */
    private static String transfer(InputStream in, OutputStream out, long size) throws IOException {
        var digest = new SHA256Digest();
        byte[] buffer = new byte[64 * 1024];
        long passed = 0;
        for (int read; passed <= size && (read = in.read(buffer)) >= 0; passed += read) {
            digest.update(buffer, 0, read);
            out.write(buffer, 0, read);
        }
        byte[] hash = new byte[digest.getDigestSize()];
        digest.doFinal(hash, 0);
        return HexFormat.of().formatHex(hash);
    }
}
