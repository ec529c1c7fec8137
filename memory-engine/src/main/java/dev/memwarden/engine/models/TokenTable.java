package dev.memwarden.engine.models;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/**
 * A table of embeddings on disk: each row is a float scale and a byte for each number. Rows are read as they are needed
 * and not mapped, since mapping would in time make all 70 MB count against the host.
 */
final class TokenTable {
    private final String model;
    private final RandomAccessFile file;

    TokenTable(String model, Path path) {
        this.model = model;
        try {
            file = new RandomAccessFile(path.toFile(), "r");
        } catch (IOException e) {
            throw Inference.unavailable(model, "its file " + path.getFileName() + " cannot be read", e);
        }
    }

    /** Adds a row to the state of the token at that place. */
    void add(int row, float[] states, int place) {
        byte[] bytes = new byte[Float.BYTES + Inference.WIDTH];
        try {
            synchronized (file) {
                file.seek((long) row * bytes.length);
                file.readFully(bytes);
            }
        } catch (IOException e) {
            throw Inference.unavailable(model, "its table of tokens cannot be read", e);
        }
        float scale = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getFloat();
        for (int i = 0; i < Inference.WIDTH; i++) {
            states[place * Inference.WIDTH + i] += bytes[Float.BYTES + i] * scale;
        }
    }
}
