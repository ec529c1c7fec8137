package dev.memwarden.readers.input;

import dev.memwarden.engine.VaultException;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A Python pickle of protocol 2 to 5, as plain data. Nothing that it names is looked up or called: an object comes out
 * as its "class", its "args" and its "state".
 */
public final class Pickled {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int STOP = '.';
    private static final int LONGEST_INTEGER = 255;

    private final ByteBuffer in;
    private final List<JsonNode> stack = new ArrayList<>();
    private final Deque<Integer> marks = new ArrayDeque<>();
    private final Map<Integer, JsonNode> memo = new HashMap<>();
    private long size;

    private Pickled(byte[] bytes) {
        in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Throws {@link VaultException} if the bytes are damaged or past a limit. */
    public static JsonNode read(byte[] bytes) {
        try {
            return new Pickled(bytes).run();
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            throw damaged();
        }
    }

    private JsonNode run() {
        int steps = 0;
        for (int opcode = unsigned(); opcode != STOP; opcode = unsigned()) {
            if (++steps > 2 * Limits.RECORD_VALUES) {
                throw VaultException.badInput(Limits.TOO_MANY_VALUES);
            }
            step(opcode);
        }
        measure(top(), 0);
        return top();
    }

    /** The names are those of Python's pickletools. */
    private void step(int opcode) {
        switch (opcode) {
            case 0x80 -> in.get(); // PROTO
            case 0x95 -> in.getLong(); // FRAME
            case '(' -> marks.push(stack.size()); // MARK
            case '0' -> pop(); // POP
            case '1' -> sinceMark(); // POP_MARK
            case 0x94 -> memo.put(memo.size(), top()); // MEMOIZE
            case 'q' -> memo.put(unsigned(), top()); // BINPUT
            case 'r' -> memo.put(in.getInt(), top()); // LONG_BINPUT
            case 'a' -> append(last(1)); // APPEND
            case 'e', 0x90 -> append(sinceMark()); // APPENDS, ADDITEMS
            case 's' -> setItems(last(2)); // SETITEM
            case 'u' -> setItems(sinceMark()); // SETITEMS
            case 'b' -> setItems(List.of(NODES.stringNode("state"), pop())); // BUILD
            default -> stack.add(value(opcode));
        }
    }

    private JsonNode value(int opcode) {
        return switch (opcode) {
            case 'N' -> NODES.nullNode(); // NONE
            case 0x88, 0x89 -> NODES.booleanNode(opcode == 0x88); // NEWTRUE, NEWFALSE
            case 'K' -> NODES.numberNode(unsigned()); // BININT1
            case 'M' -> NODES.numberNode(Short.toUnsignedInt(in.getShort())); // BININT2
            case 'J' -> NODES.numberNode(in.getInt()); // BININT
            case 0x8A -> integer(unsigned()); // LONG1
            case 0x8B -> integer(in.getInt()); // LONG4
            case 'G' -> NODES.numberNode(Double.longBitsToDouble(Long.reverseBytes(in.getLong()))); // BINFLOAT
            case 0x8C -> string(unsigned()); // SHORT_BINUNICODE
            case 'X' -> string(in.getInt()); // BINUNICODE
            case 0x8D -> string(in.getLong()); // BINUNICODE8
            case 'C' -> NODES.binaryNode(bytes(unsigned())); // SHORT_BINBYTES
            case 'B' -> NODES.binaryNode(bytes(in.getInt())); // BINBYTES
            case 0x8E, 0x96 -> NODES.binaryNode(bytes(in.getLong())); // BINBYTES8, BYTEARRAY8
            case ']', ')', 0x8F -> NODES.arrayNode(); // EMPTY_LIST, EMPTY_TUPLE, EMPTY_SET
            case '}' -> NODES.objectNode(); // EMPTY_DICT
            case 0x85, 0x86, 0x87 -> NODES.arrayNode().addAll(last(opcode - 0x84)); // TUPLE1 to TUPLE3
            case 't', 0x91 -> NODES.arrayNode().addAll(sinceMark()); // TUPLE, FROZENSET
            case 'h' -> remembered(unsigned()); // BINGET
            case 'j' -> remembered(in.getInt()); // LONG_BINGET
            case 'c' -> NODES.arrayNode().add(line()).add(line()); // GLOBAL
            case 0x93 -> NODES.arrayNode().addAll(last(2)); // STACK_GLOBAL
            case 'R', 0x81 -> object(last(2)); // REDUCE, NEWOBJ
            case 0x92 -> object(last(3)); // NEWOBJ_EX
            default -> throw damaged();
        };
    }

    private static JsonNode object(List<JsonNode> parts) {
        ObjectNode object = NODES.objectNode().set("class", parts.get(0));
        object.putArray("args").addAll(parts.subList(1, parts.size()));
        return object;
    }

    private void append(List<JsonNode> elements) {
        if (top() instanceof ArrayNode list) {
            list.addAll(elements);
        } else if (top() instanceof ObjectNode object && object.path("args") instanceof ArrayNode args) {
            args.addAll(elements);
        } else {
            throw damaged();
        }
    }

    private void setItems(List<JsonNode> pairs) {
        if (!(top() instanceof ObjectNode object)) {
            throw damaged();
        }
        for (int at = 0; at < pairs.size(); at += 2) {
            measure(pairs.get(at), 0);
            object.set(JsonValues.text(pairs.get(at)), pairs.get(at + 1));
        }
    }

    /** A pickle can refer to one value many times, or to itself, and so stand for far more than its bytes. */
    private void measure(JsonNode value, int depth) {
        size += 1 + (value.isString() ? value.asString().length() : value.isBinary() ? value.binaryValue().length : 0);
        value.propertyNames().forEach(name -> size += name.length());
        if (depth > Limits.JSON_DEPTH || size > Limits.RECORD_CHARS) {
            throw VaultException.badInput(depth > Limits.JSON_DEPTH ? Limits.TOO_DEEP : Limits.TOO_LARGE);
        }
        value.forEach(child -> measure(child, depth + 1));
    }

    private JsonNode remembered(int index) {
        JsonNode value = memo.get(index);
        if (value == null) {
            throw damaged();
        }
        return value;
    }

    private JsonNode top() {
        return stack.get(stack.size() - 1);
    }

    private JsonNode pop() {
        return stack.remove(stack.size() - 1);
    }

    private List<JsonNode> sinceMark() {
        if (marks.isEmpty() || marks.element() > stack.size()) {
            throw damaged();
        }
        return last(stack.size() - marks.pop());
    }

    private List<JsonNode> last(int count) {
        List<JsonNode> end = stack.subList(stack.size() - count, stack.size());
        List<JsonNode> taken = List.copyOf(end);
        end.clear();
        return taken;
    }

    private JsonNode integer(int length) {
        if (length > LONGEST_INTEGER) {
            throw damaged();
        }
        byte[] lowestFirst = bytes(length);
        byte[] highestFirst = new byte[Math.max(1, length)];
        for (int at = 0; at < length; at++) {
            highestFirst[at] = lowestFirst[length - 1 - at];
        }
        return NODES.numberNode(new BigInteger(highestFirst));
    }

    private JsonNode string(long length) {
        return NODES.stringNode(new String(bytes(length), StandardCharsets.UTF_8));
    }

    private String line() {
        StringBuilder line = new StringBuilder();
        for (int next = unsigned(); next != '\n'; next = unsigned()) {
            line.append((char) next);
        }
        return line.toString();
    }

    private byte[] bytes(long length) {
        if (length < 0 || length > in.remaining()) {
            throw damaged();
        }
        byte[] bytes = new byte[(int) length];
        in.get(bytes);
        return bytes;
    }

    private int unsigned() {
        return Byte.toUnsignedInt(in.get());
    }

    private static VaultException damaged() {
        return VaultException.badInput("The record is not a pickle of plain data, or it is cut short.");
    }
}
