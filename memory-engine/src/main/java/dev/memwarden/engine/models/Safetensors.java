package dev.memwarden.engine.models;

import dev.memwarden.engine.text.Json;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;

/** Reads a publisher's weights, F32 or BF16, a row at a time. Only for a file that has passed its SHA-256. */
final class Safetensors implements Closeable {
    /** A matrix, or a vector as a matrix of one row. */
    record Tensor(RandomAccessFile file, long offset, int rows, int columns, boolean isHalf) {
        float[] row(int row) throws IOException {
            byte[] bytes = new byte[columns * (isHalf ? Short.BYTES : Float.BYTES)];
            file.seek(offset + (long) row * bytes.length);
            file.readFully(bytes);
            ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
            float[] values = new float[columns];
            for (int i = 0; i < columns; i++) {
                values[i] = isHalf ? Float.intBitsToFloat(in.getShort() << Short.SIZE) : in.getFloat();
            }
            return values;
        }
    }

    private final RandomAccessFile file;
    private final JsonNode header;
    private final long data;

    Safetensors(Path path) throws IOException {
        file = new RandomAccessFile(path.toFile(), "r");
        byte[] json = new byte[(int) Long.reverseBytes(file.readLong())];
        file.readFully(json);
        header = Json.mapper().readTree(json);
        data = file.getFilePointer();
    }

    Tensor tensor(String name) {
        JsonNode entry = header.required(name);
        JsonNode shape = entry.path("shape");
        return new Tensor(
                file,
                data + entry.path("data_offsets").path(0).asLong(),
                shape.size() == 1 ? 1 : shape.path(0).asInt(),
                shape.path(shape.size() - 1).asInt(),
                entry.path("dtype").asString().equals("BF16"));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
