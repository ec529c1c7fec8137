package dev.memwarden.engine.models;

import dev.memwarden.engine.VaultException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;

/**
 * A published model's files, in the form that the product reads. Preparing gives the same bytes everywhere, so the
 * resource {@code NAME.checksums} knows each file, and damage cannot pass for a model that merely answers badly.
 */
public record PreparedModel(PublishedModel model, Path folder) {
    /** Raised when the prepared files change, so that releases that share a folder leave each other's alone. */
    private static final int FORMAT = 1;

    private static final Set<Version> PASSED = ConcurrentHashMap.newKeySet();

    private record Version(Path file, long size, FileTime changed) {}

    /** Its place in that folder of models. */
    public static PreparedModel in(Path models, PublishedModel model) {
        return new PreparedModel(model, models.resolve(model.title() + "." + FORMAT));
    }

    /** Empty if it is not installed. Does not check it. */
    public static Optional<PreparedModel> find(PublishedModel model) {
        return ModelFolders.searched().stream()
                .map(models -> in(models, model))
                .filter(prepared -> Files.isDirectory(prepared.folder))
                .findFirst();
    }

    static PreparedModel require(PublishedModel model) {
        return find(model)
                .orElseThrow(() -> Inference.unavailable(
                        model.title(), "it is not installed. \"memwarden models\" says how to add it", null));
    }

    /** Why it cannot be used, naming the model and the file. */
    public Optional<String> damage() {
        try {
            checksums().keySet().forEach(this::checked);
            return Optional.empty();
        } catch (VaultException damaged) {
            return Optional.of(damaged.getMessage());
        }
    }

    /** That file, once it has passed its check. */
    Path checked(String name) {
        Path file = folder.resolve(name);
        try {
            Version version = new Version(file, Files.size(file), Files.getLastModifiedTime(file));
            if (PASSED.contains(version) || checksum(file).equals(checksums().get(name))) {
                PASSED.add(version);
                return file;
            }
        } catch (IOException e) {
            throw Inference.unavailable(model.title(), "its file " + name + " is missing or cannot be read", e);
        }
        throw Inference.unavailable(model.title(), "its file " + name + " is damaged", null);
    }

    Inference graph(String name) {
        checked(name + ".weights");
        return Inference.open(model.title(), checked(name + ".onnx"));
    }

    TokenTable table(String name) {
        return new TokenTable(model.title(), checked(name));
    }

    static String checksum(Path file) throws IOException {
        CRC32C sum = new CRC32C();
        byte[] buffer = new byte[1 << 16];
        try (InputStream in = new FileInputStream(file.toFile())) {
            for (int read = in.read(buffer); read > 0; read = in.read(buffer)) {
                sum.update(buffer, 0, read);
            }
        }
        return Long.toHexString(sum.getValue());
    }

    Map<String, String> checksums() {
        Map<String, String> sums = new LinkedHashMap<>();
        new String(resource(model.title() + ".checksums"), StandardCharsets.UTF_8)
                .lines()
                .map(line -> line.split(" "))
                .forEach(fields -> sums.put(fields[1], fields[0]));
        return sums;
    }

    static byte[] resource(String name) {
        try (InputStream in = PreparedModel.class.getResourceAsStream("graphs/" + name)) {
            return Objects.requireNonNull(in, name).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
