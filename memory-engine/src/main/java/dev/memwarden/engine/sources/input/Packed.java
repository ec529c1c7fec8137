package dev.memwarden.engine.sources.input;

import dev.memwarden.engine.VaultException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.msgpack.core.ExtensionTypeHeader;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessageUnpacker;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * MessagePack as LangGraph writes it, read as plain data. An object that it wraps comes out as the list of its module,
 * class and fields: nothing is ever constructed from it.
 */
public final class Packed {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Set<Integer> WRAPS_DATA = Set.of(0, 1, 2, 3, 4, 5, 7);

    private Packed() {}

    /** Throws {@link VaultException} if the bytes are damaged or past a limit. */
    public static JsonNode read(byte[] bytes) {
        try {
            return read(bytes, 0);
        } catch (IOException | MessagePackException e) {
            throw damaged();
        }
    }

    /** The same bytes, without the list elements that match and with the strings that match made empty. */
    public static byte[] without(byte[] bytes, Predicate<JsonNode> element, Predicate<String> string) {
        try (MessageUnpacker in = MessagePack.newDefaultUnpacker(bytes);
                MessageBufferPacker out = MessagePack.newDefaultBufferPacker()) {
            List<byte[]> children = List.of();
            switch (in.getNextFormat().getValueType()) {
                case ARRAY -> {
                    children = slices(bytes, in, in.unpackArrayHeader()).stream()
                            .filter(child -> !element.test(read(child)))
                            .toList();
                    out.packArrayHeader(children.size());
                }
                case MAP -> {
                    children = slices(bytes, in, 2L * in.unpackMapHeader());
                    out.packMapHeader(children.size() / 2);
                }
                case EXTENSION -> {
                    ExtensionTypeHeader header = in.unpackExtensionTypeHeader();
                    byte[] payload = payload(bytes, in, header.getLength());
                    byte[] kept =
                            WRAPS_DATA.contains((int) header.getType()) ? without(payload, element, string) : payload;
                    out.packExtensionTypeHeader(header.getType(), kept.length).writePayload(kept);
                }
                case STRING -> out.writePayload(string.test(read(bytes).asString()) ? new byte[] {(byte) 0xA0} : bytes);
                default -> out.writePayload(bytes);
            }
            for (byte[] child : children) {
                out.writePayload(without(child, element, string));
            }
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
                    object.set(JsonValues.text(value(bytes, in, depth + 1)), value(bytes, in, depth + 1));
                }
                yield object;
            }
            case EXTENSION -> {
                ExtensionTypeHeader header = in.unpackExtensionTypeHeader();
                byte[] payload = payload(bytes, in, header.getLength());
                // Each wrapper copies its payload, so it counts for several levels.
                yield WRAPS_DATA.contains((int) header.getType()) ? read(payload, depth + 10) : NODES.nullNode();
            }
            case STRING ->
                NODES.stringNode(new String(payload(bytes, in, in.unpackRawStringHeader()), StandardCharsets.UTF_8));
            case INTEGER -> NODES.numberNode(in.unpackBigInteger());
            case BOOLEAN -> NODES.booleanNode(in.unpackBoolean());
            default -> {
                in.skipValue();
                yield NODES.nullNode();
            }
        };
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

    private static List<byte[]> slices(byte[] bytes, MessageUnpacker in, long count) throws IOException {
        List<byte[]> slices = new ArrayList<>();
        for (long left = count; left > 0; left--) {
            int start = (int) in.getTotalReadBytes();
            in.skipValue();
            slices.add(Arrays.copyOfRange(bytes, start, (int) in.getTotalReadBytes()));
        }
        return slices;
    }

    private static VaultException damaged() {
        return VaultException.badInput("The saved state is not valid MessagePack.");
    }
}
