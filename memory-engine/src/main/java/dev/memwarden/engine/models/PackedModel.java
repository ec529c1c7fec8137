package dev.memwarden.engine.models;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The models that come in jars, and so with every build: the English embedder, and our own {@link Head}s. */
enum PackedModel {
    ENGLISH(
            Embedder.BUNDLED,
            "Recall in English for vaults that use it, and merging restated facts",
            "/all-minilm-l6-v2-q.onnx"),
    INJECTION("memwarden-injection", "Screening for injections", "/dev/memwarden/detectors/classifier/injection.onnx"),
    PERSONAL_DATA(
            "memwarden-personal-data",
            "Finding names and other personal data",
            "/dev/memwarden/engine/personal/pii/personal.onnx");

    final String title;
    final String job;
    private final String resource;

    PackedModel(String title, String job, String resource) {
        this.title = title;
        this.job = job;
        this.resource = resource;
    }

    /** Empty if a host has left its jar out. */
    Optional<URL> file() {
        return Optional.ofNullable(PackedModel.class.getResource(resource));
    }

    /** Java never compares a jar's entry with its checksum, and damaged weights would merely answer badly. */
    static void check(String model, URL file) {
        String[] parts = file.getPath().split("!/");
        // Loose classes have no checksum, and a jar within a host's jar is not ours to open.
        if (!file.getProtocol().equals("jar") || parts.length != 2 || !parts[0].startsWith("file:")) {
            return;
        }
        try (ZipFile jar = new ZipFile(Path.of(new URI(parts[0])).toFile())) {
            ZipEntry entry = jar.getEntry(parts[1]);
            if (entry == null || checksum(jar.getInputStream(entry)) != entry.getCrc()) {
                throw Inference.unavailable(model, "it is damaged in its jar", null);
            }
        } catch (IOException e) {
            throw Inference.unavailable(model, "its jar is damaged or cannot be read", e);
        } catch (URISyntaxException notAPath) {
            // A host's class loader may leave an address unescaped.
        }
    }

    private static long checksum(InputStream content) throws IOException {
        CRC32 sum = new CRC32();
        try (InputStream in = new CheckedInputStream(content, sum)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return sum.getValue();
    }
}
