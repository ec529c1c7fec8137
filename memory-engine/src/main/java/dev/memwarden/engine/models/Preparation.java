package dev.memwarden.engine.models;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.PrivateFiles;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a publisher's files into a {@link PreparedModel}, with the arithmetic of {@code training/graph.py}. */
public final class Preparation {
    /** Seven bits, since AVX2 adds pairs of byte products in 16 bits and would saturate at eight. */
    private static final int MATRIX_RANGE = 63;

    private static final int TABLE_RANGE = 127;

    /** Enough for a Hugging Face cache. */
    private static final int SEARCH_DEPTH = 5;

    private Preparation() {}

    /** Installs or mends each model whose publisher's files lie in or under that folder, and says which. */
    public static List<PublishedModel> install(Path folder) {
        List<PublishedModel> installed = new ArrayList<>();
        try {
            for (PublishedModel model : PublishedModel.values()) {
                Optional<Path> published = findPublished(model, folder);
                if (published.isPresent()) {
                    Path models = PreparedModel.find(model)
                            .map(there -> there.folder().getParent())
                            .orElseGet(ModelFolders::destination);
                    installed.add(prepare(model, published.get(), models).model());
                }
            }
        } catch (IOException e) {
            throw PrivateFiles.failure("install the model", e);
        }
        if (installed.isEmpty()) {
            throw VaultException.badInput("That folder holds no undamaged " + PublishedModel.WEIGHTS + " of "
                    + Stream.of(PublishedModel.values())
                            .map(model -> model.repository() + " at " + model.revision())
                            .collect(Collectors.joining(" or "))
                    + ".");
        }
        return installed;
    }

    /**
     * The folder, in or under that one, which has the model's pinned weights. Failing that, one that is named after the
     * model, so that {@link #prepare} says what is wrong with it.
     */
    public static Optional<Path> findPublished(PublishedModel model, Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return Optional.empty();
        }
        // Another build may be filling or removing its own download.
        try (Stream<Path> files = Files.find(
                folder.toRealPath(),
                SEARCH_DEPTH,
                (file, unused) -> file.endsWith(PublishedModel.WEIGHTS)
                        && !file.toString().contains(".download-"))) {
            List<Path> found = files.toList();
            for (Path weights : found) {
                if (isPinned(model, PublishedModel.WEIGHTS, weights)) {
                    return Optional.ofNullable(weights.getParent());
                }
            }
            return found.stream()
                    .filter(weights -> weights.toString().contains(model.title()))
                    .findFirst()
                    .map(Path::getParent);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /**
     * Prepares a model, in place of any copy that is there.
     *
     * @param published a folder with the {@linkplain PublishedModel#files publisher's files}
     * @param models the folder of prepared models
     */
    public static PreparedModel prepare(PublishedModel model, Path published, Path models) throws IOException {
        for (String name : List.of(PublishedModel.WEIGHTS, PublishedModel.TOKENIZER)) {
            if (!isPinned(model, name, published.resolve(name))) {
                throw VaultException.badInput("The file " + name + " of the model " + model.title()
                        + " is missing, damaged or of another revision than " + model.revision() + ".");
            }
        }
        PreparedModel prepared = PreparedModel.in(models, model);
        Path draft = Files.createDirectories(models.resolve(".draft-" + UUID.randomUUID()));
        try {
            write(model, published, draft);
            for (Path file : list(draft)) {
                String sum = PreparedModel.checksum(file);
                if (!sum.equals(prepared.checksums().get(file.getFileName().toString()))) {
                    throw new IOException(model.title() + ".checksums does not list " + sum + " " + file.getFileName());
                }
            }
            publish(draft, prepared.folder());
        } finally {
            if (Files.exists(draft)) {
                for (Path file : list(draft)) {
                    Files.delete(file);
                }
                Files.delete(draft);
            }
        }
        return prepared;
    }

    /** Whether that file is the one that the manifest pins under that name. */
    public static boolean isPinned(PublishedModel model, String name, Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (var in = new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
            in.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of()
                    .formatHex(in.getMessageDigest().digest())
                    .equals(model.files().get(name));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void write(PublishedModel model, Path published, Path folder) throws IOException {
        try (Safetensors tensors = new Safetensors(published.resolve(PublishedModel.WEIGHTS))) {
            for (String graph : model.graphs()) {
                Files.write(folder.resolve(graph + ".onnx"), PreparedModel.resource(graph + ".onnx"));
                writeWeights(tensors, graph, folder.resolve(graph + ".weights"));
            }
            for (Map.Entry<String, String> table : model.tables().entrySet()) {
                writeTable(tensors.tensor(table.getValue()), folder.resolve(table.getKey()));
            }
        }
        try (InputStream in = Files.newInputStream(published.resolve(PublishedModel.TOKENIZER))) {
            if (model == PublishedModel.GRANITE) {
                Files.write(folder.resolve(Vocabulary.FILE), Vocabulary.compile(in));
            } else {
                Files.copy(in, folder.resolve(PublishedModel.TOKENIZER));
            }
        }
    }

    private static void writeWeights(Safetensors tensors, String graph, Path file) throws IOException {
        String layout = new String(PreparedModel.resource(graph + ".layout"), StandardCharsets.UTF_8);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            for (String line : layout.lines().toList()) {
                String[] fields = line.split(" ");
                Safetensors.Tensor tensor = tensors.tensor(fields[1]);
                if (fields[0].equals("bytes")) {
                    writeMatrix(tensor, out);
                } else {
                    for (int row = 0; row < tensor.rows(); row++) {
                        out.write(bytesOf(tensor.row(row)));
                    }
                }
            }
        }
    }

    private static void writeMatrix(Safetensors.Tensor tensor, OutputStream out) throws IOException {
        int rows = tensor.rows();
        byte[] transposed = new byte[rows * tensor.columns()];
        float[] scales = new float[rows];
        byte[] rounded = new byte[tensor.columns()];
        for (int row = 0; row < rows; row++) {
            scales[row] = round(tensor.row(row), MATRIX_RANGE, rounded);
            for (int column = 0; column < rounded.length; column++) {
                transposed[column * rows + row] = rounded[column];
            }
        }
        out.write(transposed);
        out.write(bytesOf(scales));
    }

    private static void writeTable(Safetensors.Tensor tensor, Path file) throws IOException {
        byte[] rounded = new byte[tensor.columns()];
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
            for (int row = 0; row < tensor.rows(); row++) {
                out.write(bytesOf(round(tensor.row(row), TABLE_RANGE, rounded)));
                out.write(rounded);
            }
        }
    }

    /** Fills {@code rounded}, and returns the scale that restores the values. */
    private static float round(float[] values, int range, byte[] rounded) {
        float peak = 1e-12f;
        for (float value : values) {
            peak = Math.max(peak, Math.abs(value));
        }
        float scale = peak / range;
        for (int i = 0; i < values.length; i++) {
            rounded[i] = (byte) Math.rint(values[i] / scale);
        }
        return scale;
    }

    private static byte[] bytesOf(float... values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        return bytes.array();
    }

    /** A new model appears whole. A damaged one is mended file by file, since other processes may be reading it. */
    private static void publish(Path draft, Path folder) throws IOException {
        try {
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException taken) {
            for (Path file : list(draft)) {
                Files.move(file, folder.resolve(file.getFileName()), StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }
}
