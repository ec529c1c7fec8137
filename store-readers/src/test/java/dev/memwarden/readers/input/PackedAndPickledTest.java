package dev.memwarden.readers.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.memwarden.engine.VaultException;
import dev.memwarden.readers.Pickles;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import tools.jackson.databind.JsonNode;

class PackedAndPickledTest {
    private static final byte[] POINT = Pickles.point("p1", Map.of("data", "Spielt Flöte", "links", List.of("a", "b")));

    @Test
    void whatIsPackedComesBackByteForByte() throws IOException {
        Random random = new Random(7);
        for (int round = 0; round < 500; round++) {
            byte[] bytes = packed(random, 4);
            assertThat(MessagePackReader.write(MessagePackReader.read(bytes))).isEqualTo(bytes);
        }
    }

    @Test
    void aPickledObjectIsItsClassAndItsState() {
        JsonNode point = Pickled.read(POINT);
        assertThat(point.at("/class/1").asString()).isEqualTo("PointStruct");
        assertThat(point.at("/state/__dict__/payload/data").asString()).isEqualTo("Spielt Flöte");
        assertThat(point.at("/state/__dict__/vector/0").asDouble()).isEqualTo(0.5);
    }

    @Test
    void aPickleThatHoldsItselfOrMultipliesItselfIsRefused() {
        assertThatThrownBy(() -> Pickled.read(HexFormat.of().parseHex("80045d946800612e")))
                .hasMessage(Limits.TOO_DEEP);
        StringBuilder doubling = new StringBuilder("80048c40" + "61".repeat(64) + "94");
        for (int level = 0; level < 60; level++) {
            doubling.append("68%02x8694".formatted(level));
        }
        assertThatThrownBy(() -> Pickled.read(HexFormat.of().parseHex(doubling + "2e")))
                .hasMessage(Limits.TOO_LARGE);
    }

    @Test
    void damagedBytesAreReadOrRefusedAndNothingElse() throws IOException {
        Random random = new Random(11);
        for (int round = 0; round < 3000; round++) {
            boolean pickle = round % 2 == 0;
            byte[] whole = pickle ? POINT : packed(random, 3);
            byte[] bytes = Arrays.copyOf(whole, round % 5 == 0 ? 1 + random.nextInt(whole.length) : whole.length);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            Function<byte[], JsonNode> reader = pickle ? Pickled::read : MessagePackReader::read;
            assertThat(catchThrowable(() -> assertThat(reader.apply(bytes)).isNotNull()))
                    .satisfiesAnyOf(
                            fault -> assertThat(fault).isNull(),
                            fault -> assertThat(fault).isInstanceOf(VaultException.class));
        }
    }

    private static byte[] packed(Random random, int depth) throws IOException {
        MessageBufferPacker out = MessagePack.newDefaultBufferPacker();
        int size = random.nextInt(4);
        switch (random.nextInt(depth == 0 ? 6 : 10)) {
            case 0 -> out.packString("é\0".repeat(size));
            case 1 -> out.packLong(random.nextLong() >> random.nextInt(64));
            case 2 -> out.packDouble(random.nextGaussian());
            case 3 -> out.packBinaryHeader(size).writePayload(new byte[size]);
            case 4 -> out.packNil();
            case 5 -> out.packExtensionTypeHeader((byte) 6, size).writePayload(new byte[size]);
            case 6 -> {
                out.packArrayHeader(size + 1);
                for (int at = 0; at <= size; at++) {
                    out.writePayload(packed(random, depth - 1));
                }
            }
            case 7, 8 -> {
                out.packMapHeader(2).packInt(size).writePayload(packed(random, depth - 1));
                out.packString(size == 0 ? "\0extension" : "" + size).writePayload(packed(random, depth - 1));
            }
            default -> {
                byte[] inside = packed(random, depth - 1);
                out.packExtensionTypeHeader((byte) (size == 0 ? 7 : size), inside.length)
                        .writePayload(inside);
            }
        }
        return out.toByteArray();
    }
}
