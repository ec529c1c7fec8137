package dev.memwarden.engine.models;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * The tokens of a byte-level tokenizer as a mapped hash table, which loads at once and takes no heap. The file holds the
 * slots (an id plus one), then where each token's bytes begin and where the last one's end, and then those bytes.
 */
final class Vocabulary {
    static final String FILE = "vocabulary.bin";
    static final int NONE = -1;

    private static final int SLOT_BITS = 19;
    private static final int SLOTS = 1 << SLOT_BITS;

    private final ByteBuffer table;

    Vocabulary(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            table = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
        }
    }

    /** The token that those bytes spell, or {@link #NONE}. */
    int id(byte[] bytes, int from, int to) {
        for (int slot = slot(bytes, from, to); ; slot = (slot + 1) % SLOTS) {
            int id = table.getInt(slot * Integer.BYTES) - 1;
            if (id == NONE || spells(id, bytes, from, to)) {
                return id;
            }
        }
    }

    private boolean spells(int id, byte[] bytes, int from, int to) {
        int at = table.getInt((SLOTS + id) * Integer.BYTES);
        boolean same = table.getInt((SLOTS + id + 1) * Integer.BYTES) - at == to - from;
        for (int i = from; same && i < to; i++) {
            same = table.get(at++) == bytes[i];
        }
        return same;
    }

    private static int slot(byte[] bytes, int from, int to) {
        int hash = 1;
        for (int i = from; i < to; i++) {
            hash = (hash + bytes[i]) * 0x9E3779B1;
        }
        return hash >>> (Integer.SIZE - SLOT_BITS);
    }

    /** From a Hugging Face {@code tokenizer.json} that lists its tokens in the order of their ids. */
    static byte[] compile(InputStream tokenizerJson) {
        List<byte[]> tokens = read(tokenizerJson);
        int start = (SLOTS + tokens.size() + 1) * Integer.BYTES;
        ByteBuffer table = ByteBuffer.allocate(
                start + tokens.stream().mapToInt(token -> token.length).sum());
        table.putInt(SLOTS * Integer.BYTES, start).position(start);
        for (int id = 0; id < tokens.size(); id++) {
            byte[] token = tokens.get(id);
            int slot = slot(token, 0, token.length);
            while (table.getInt(slot * Integer.BYTES) != 0) {
                slot = (slot + 1) % SLOTS;
            }
            table.putInt(slot * Integer.BYTES, id + 1).put(token);
            table.putInt((SLOTS + id + 1) * Integer.BYTES, table.position());
        }
        return table.array();
    }

    private static List<byte[]> read(InputStream in) {
        // The file spells the bytes that do not print with the characters from U+0100 on.
        int[] unprintable = IntStream.range(0, 256)
                .filter(b -> b <= ' ' || (b >= 0x7F && b <= 0xA0) || b == 0xAD)
                .toArray();
        List<byte[]> tokens = new ArrayList<>();
        try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), in)) {
            JsonToken token = json.nextToken();
            while (token != null && !(token == JsonToken.START_OBJECT && "vocab".equals(json.currentName()))) {
                token = json.nextToken();
            }
            for (String name = json.nextName(); name != null; name = json.nextName()) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                name.chars().forEach(c -> bytes.write(c < 256 ? c : unprintable[c - 256]));
                tokens.add(bytes.toByteArray());
                json.nextToken();
            }
        }
        return tokens;
    }
}
