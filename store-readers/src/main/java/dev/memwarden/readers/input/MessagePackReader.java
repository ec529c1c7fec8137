package dev.memwarden.readers.input;

import dev.memwarden.engine.VaultException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import org.msgpack.core.ExtensionTypeHeader;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessageUnpacker;
import org.msgpack.value.ValueType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * MessagePack as LangGraph writes it, as plain data that can be changed and written back. An object that it wraps comes
 * out in the shape of LangChain's JSON, with its class under "id" and its fields under "kwargs": nothing is ever
 * constructed from it.
 */
public final class MessagePackReader {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Set<Integer> WRAPS_OBJECT = Set.of(0, 1, 2, 3, 4, 5);
    private static final int WRAPS_SNAPSHOT = 7;
    /** Starts a key that stands for the bytes of one that is no plain string. */
    private static final String RAW_KEY = "\0";

    private static final String EXTENSION = "\0extension";
    private static final String REST = "\0rest";

    private MessagePackReader() {}

    /** Throws {@link VaultException} if the bytes are damaged or past a limit. */
    public static JsonNode read(byte[] bytes) {
        try {
            return read(bytes, 0);
        } catch (IOException | MessagePackException e) {
            throw damaged();
        }
    }

    /** The bytes of what {@link #read} returned, with any changes. */
    public static byte[] write(JsonNode value) {
        try (MessageBufferPacker out = MessagePack.newDefaultBufferPacker()) {
            write(value, out);
            return out.toByteArray();
        } catch (IOException | MessagePackException e) {
            throw damaged();
        }
    }

    private static JsonNode read(byte[] bytes, int depth) throws IOException {
        try (MessageUnpacker in = MessagePack.newDefaultUnpacker(bytes)) {
            return value(bytes, in, depth);
        }
    }

    private static JsonNode value(byte[] bytes, MessageUnpacker in, int depth) throws IOException {
        if (depth > Limits.JSON_DEPTH) {
            throw VaultException.badInput(Limits.TOO_DEEP);
        }
        return switch (in.getNextFormat().getValueType()) {
            case ARRAY -> {
                ArrayNode array = NODES.arrayNode();
                for (int left = counted(in.unpackArrayHeader()); left > 0; left--) {
                    array.add(value(bytes, in, depth + 1));
                }
                yield array;
            }
            case MAP -> {
                ObjectNode object = NODES.objectNode();
                for (int left = counted(in.unpackMapHeader()); left > 0; left--) {
                    object.set(key(bytes, in), value(bytes, in, depth + 1));
                }
                yield object;
            }
            case EXTENSION -> {
                ExtensionTypeHeader header = in.unpackExtensionTypeHeader();
                yield wrapper(header.getType(), payload(bytes, in, header.getLength()), depth);
            }
            case STRING -> NODES.stringNode(string(bytes, in));
            case BINARY -> NODES.binaryNode(payload(bytes, in, in.unpackBinaryHeader()));
            case INTEGER -> NODES.numberNode(in.unpackBigInteger());
            case FLOAT -> NODES.numberNode(in.unpackDouble());
            case BOOLEAN -> NODES.booleanNode(in.unpackBoolean());
            case NIL -> {
                in.unpackNil();
                yield NODES.nullNode();
            }
        };
    }

    private static String key(byte[] bytes, MessageUnpacker in) throws IOException {
        int start = (int) in.getTotalReadBytes();
        if (in.getNextFormat().getValueType() == ValueType.STRING) {
            String key = string(bytes, in);
            if (!key.startsWith(RAW_KEY)) {
                return key;
            }
        } else {
            in.skipValue();
        }
        return RAW_KEY + HexFormat.of().formatHex(Arrays.copyOfRange(bytes, start, (int) in.getTotalReadBytes()));
    }

    private static JsonNode wrapper(int type, byte[] payload, int depth) throws IOException {
        ObjectNode wrapper = NODES.objectNode().put("lc", 2).put(EXTENSION, type);
        ArrayNode name = wrapper.putArray("id");
        if (!wrapsData(type)) {
            return wrapper.put("kwargs", payload);
        }
        // Each wrapper copies its payload, so it counts for several levels.
        JsonNode inside = read(payload, depth + 10);
        if (type != WRAPS_SNAPSHOT && inside instanceof ArrayNode parts && parts.size() >= 3) {
            name.add(parts.remove(0)).add(parts.remove(0));
            return wrapper.set("kwargs", parts.remove(0)).set(REST, parts);
        }
        return wrapper.set("kwargs", inside);
    }

    private static boolean wrapsData(int type) {
        return WRAPS_OBJECT.contains(type) || type == WRAPS_SNAPSHOT;
    }

    private static void write(JsonNode value, MessageBufferPacker out) throws IOException {
        if (value.has(EXTENSION)) {
            byte[] payload = payloadOf(value);
            out.packExtensionTypeHeader((byte) value.path(EXTENSION).asInt(), payload.length)
                    .writePayload(payload);
        } else if (value.isObject()) {
            out.packMapHeader(value.size());
            for (Map.Entry<String, JsonNode> field : value.properties()) {
                if (field.getKey().startsWith(RAW_KEY)) {
                    out.writePayload(HexFormat.of().parseHex(field.getKey().substring(1)));
                } else {
                    out.packString(field.getKey());
                }
                write(field.getValue(), out);
            }
        } else if (value.isArray()) {
            out.packArrayHeader(value.size());
            for (JsonNode element : value) {
                write(element, out);
            }
        } else {
            writeScalar(value, out);
        }
    }

    private static byte[] payloadOf(JsonNode wrapper) {
        JsonNode inside = wrapper.path("kwargs");
        if (!wrapsData(wrapper.path(EXTENSION).asInt())) {
            return inside.binaryValue();
        }
        if (!wrapper.has(REST)) {
            return write(inside);
        }
        ArrayNode parts = NODES.arrayNode();
        wrapper.path("id").forEach(parts::add);
        parts.add(inside);
        wrapper.path(REST).forEach(parts::add);
        return write(parts);
    }

    private static void writeScalar(JsonNode value, MessageBufferPacker out) throws IOException {
        if (value.isString()) {
            out.packString(value.asString());
        } else if (value.isBinary()) {
            out.packBinaryHeader(value.binaryValue().length).writePayload(value.binaryValue());
        } else if (value.isIntegralNumber()) {
            out.packBigInteger(value.bigIntegerValue());
        } else if (value.isNumber()) {
            out.packDouble(value.doubleValue());
        } else if (value.isBoolean()) {
            out.packBoolean(value.asBoolean());
        } else {
            out.packNil();
        }
    }

    private static String string(byte[] bytes, MessageUnpacker in) throws IOException {
        return new String(payload(bytes, in, in.unpackRawStringHeader()), StandardCharsets.UTF_8);
    }

    private static int counted(int values) {
        if (values > Limits.RECORD_VALUES) {
            throw VaultException.badInput(Limits.TOO_MANY_VALUES);
        }
        return values;
    }

    /** Checks the stated length first, so that a few bytes cannot ask for gigabytes. */
    private static byte[] payload(byte[] bytes, MessageUnpacker in, int length) throws IOException {
        if (length > bytes.length - in.getTotalReadBytes()) {
            throw damaged();
        }
        return in.readPayload(length);
    }

    private static VaultException damaged() {
        return VaultException.badInput("The saved state is not valid MessagePack.");
    }
}
