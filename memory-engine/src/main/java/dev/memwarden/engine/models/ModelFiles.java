package dev.memwarden.engine.models;

import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a model's files are: in the bundled jar, or an ONNX file with its {@code tokenizer.json} beside it or one
 * folder up.
 */
record ModelFiles(@Nullable Path onnx) {
    private static final String BUNDLED_STEM = "/all-minilm-l6-v2-q";

    static ModelFiles named(String model) {
        if (model.equals(Embedder.BUNDLED)) {
            return new ModelFiles(null);
        }
        Path path = Path.of(model).toAbsolutePath().normalize();
        return new ModelFiles(Files.isDirectory(path) ? path.resolve("model.onnx") : path);
    }

    /** A name for people, without the folders, which may name a user. */
    String name() {
        return onnx == null ? Embedder.BUNDLED : String.valueOf(onnx.getFileName());
    }

    InputStream openModel() throws IOException {
        return onnx == null ? resource(".onnx") : open(onnx, "its file is missing");
    }

    InputStream openTokenizer() throws IOException {
        return onnx == null
                ? resource("-tokenizer.json")
                : open(near(onnx, "tokenizer.json"), "there is no tokenizer.json beside it");
    }

    /** Whether a sentence-transformers pooling file asks for the first token's vector in place of the mean. */
    boolean poolsFirstToken() throws IOException {
        Path config = onnx == null ? null : near(onnx, "1_Pooling/config.json");
        return config != null
                && Files.isRegularFile(config)
                && Json.mapper()
                        .readTree(Files.readString(config))
                        .path("pooling_mode_cls_token")
                        .asBoolean(false);
    }

    /** Tells models apart by content, so that moving one does not re-embed a vault and replacing one does. */
    String id() throws IOException {
        if (onnx == null) {
            return "all-minilm-l6-v2-q";
        }
        try (var in = new CheckedInputStream(openModel(), new CRC32C())) {
            long size = in.transferTo(OutputStream.nullOutputStream());
            return "onnx-" + size + "-" + Long.toHexString(in.getChecksum().getValue())
                    + (poolsFirstToken() ? "-cls" : "");
        }
    }

    private static Path near(Path onnx, String name) {
        Path beside = onnx.resolveSibling(name);
        return Files.exists(beside) ? beside : onnx.resolveSibling("../" + name);
    }

    private static InputStream open(Path file, String whenMissing) throws IOException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new IOException(whenMissing);
        }
        return Files.newInputStream(file);
    }

    private static InputStream resource(String ending) throws IOException {
        InputStream in = ModelFiles.class.getResourceAsStream(BUNDLED_STEM + ending);
        if (in == null) {
            throw new IOException("its jar is not on the class path");
        }
        return in;
    }
}
