package dev.memwarden.readers.input;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.Scratch;
import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** The members of a zip file, within the limits on expansion. Nothing is unpacked under a member's own name. */
public final class ZipArchive implements AutoCloseable {
    public static final String MAGIC = "PK\3\4";

    private final Map<String, Input> members = new TreeMap<>();
    private @Nullable ZipFile zip;

    private ZipArchive() {}

    public static ZipArchive open(Path file, Scratch scratch) throws IOException {
        ZipArchive archive = new ZipArchive();
        try {
            archive.list(file);
        } catch (ZipException noIndex) {
            archive.salvage(file, scratch);
        } catch (VaultException pastLimit) {
            archive.close();
            throw pastLimit;
        }
        return archive;
    }

    /** By path inside the archive, in order. */
    public Map<String, Input> members() {
        return members;
    }

    /** Whether the index at the archive's end is missing, as after a download that broke off. */
    public boolean isCutShort() {
        return zip == null;
    }

    boolean isWorkbook() {
        return members.containsKey("xl/workbook.xml");
    }

    @Override
    public void close() throws IOException {
        if (zip != null) {
            zip.close();
        }
    }

    private void list(Path file) throws IOException {
        // Names that are not marked as UTF-8 may be in any code page, and Latin-1 takes every byte.
        ZipFile opened = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
        zip = opened;
        long left = Limits.expansionOf(Files.size(file));
        for (Iterator<? extends ZipEntry> entries = opened.entries().asIterator(); entries.hasNext(); ) {
            ZipEntry entry = entries.next();
            long size = Math.max(0, entry.getSize());
            left -= size;
            if (left < 0) {
                throw Limits.expandsTooFar();
            }
            add(entry, size, () -> Limits.unpacking(opened.getInputStream(entry), size));
        }
    }

    private void salvage(Path file, Scratch scratch) throws IOException {

        long limit = Limits.expansionOf(Files.size(file));
        try (ZipInputStream in = new ZipInputStream(new FileInputStream(file.toFile()), StandardCharsets.ISO_8859_1)) {
            InputStream unpacked = Limits.unpacking(in, limit);
            for (ZipEntry entry; (entry = in.getNextEntry()) != null; ) {
                File copy = scratch.next().toFile();
                try (OutputStream out = new FileOutputStream(copy)) {
                    unpacked.transferTo(out);
                } finally {
                    add(entry, copy.length(), () -> new FileInputStream(copy));
                }
            }
        } catch (EOFException | ZipException damaged) {
            // The members so far stand, the last one in part.
        }
    }

    private void add(ZipEntry entry, long size, Input.Opener opener) {
        if (members.size() >= Limits.FILES) {
            throw Limits.tooManyFiles();
        }
        if (!entry.isDirectory()) {
            String path = entry.getName().replace('\\', '/');
            String folder = path.substring(0, path.lastIndexOf('/') + 1);
            Function<String, Optional<Input>> siblings = other -> Optional.ofNullable(members.get(folder + other));
            members.put(path, new Input(path.substring(folder.length()), size, opener, null, siblings));
        }
    }
}
