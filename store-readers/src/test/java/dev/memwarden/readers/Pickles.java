package dev.memwarden.readers;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Writes a point as Qdrant's local mode pickles it. */
public final class Pickles {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    private Pickles() {}

    public static byte[] point(String id, Map<String, Object> payload) {
        Pickles pickle = new Pickles();
        pickle.opcodes("8004");
        pickle.value("qdrant_client.http.models.models");
        pickle.value("PointStruct");
        pickle.opcodes("9394298194");
        pickle.value(Map.of("__dict__", Map.of("id", id, "vector", List.of(0.5), "payload", payload)));
        pickle.opcodes("622e");
        return pickle.out.toByteArray();
    }

    private void value(Object value) {
        if (value instanceof Map<?, ?> map) {
            opcodes("7d9428");
            map.forEach((key, field) -> {
                value(key);
                value(field);
            });
            opcodes("75");
        } else if (value instanceof List<?> list) {
            opcodes("5d9428");
            list.forEach(this::value);
            opcodes("65");
        } else if (value instanceof Double real) {
            opcodes("47" + HexFormat.of().toHexDigits(Double.doubleToLongBits(real)));
        } else {
            byte[] text = value.toString().getBytes(StandardCharsets.UTF_8);
            opcodes("58" + HexFormat.of().toHexDigits(Integer.reverseBytes(text.length)));
            out.writeBytes(text);
        }
    }

    private void opcodes(String hex) {
        out.writeBytes(HexFormat.of().parseHex(hex));
    }
}
