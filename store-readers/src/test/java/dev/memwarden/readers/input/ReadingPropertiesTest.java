package dev.memwarden.readers.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ReadingPropertiesTest {
    @Test
    void validUtf8IsNeverTakenForACodePage() {
        Random random = new Random(16);
        int[] blocks = {0xA0, 0xC0, 0x100, 0x391, 0x410, 0x5D0, 0x620, 0x2010, 0x3041, 0x4E00, 0xAC00, 0xFFD0, 0x1F600};
        for (int round = 0; round < 3_000; round++) {
            StringBuilder text = new StringBuilder(random.nextBoolean() ? "" : "user_id,content\nida,We met ");
            int block = blocks[random.nextInt(blocks.length)];
            for (int left = 1 + random.nextInt(7); left > 0; left--) {
                text.appendCodePoint(block + random.nextInt(46)).append(" at noon".substring(0, random.nextInt(3) * 4));
            }

            assertThat(Input.of("text", text.toString().getBytes(StandardCharsets.UTF_8))
                            .wholeText())
                    .isEqualTo(text.toString());
        }
    }

    @Test
    void everyRowIsReadAsWrittenOrRejectedByItsLineHoweverManyQuotesStayOpen() {
        Random random = new Random(16);
        for (int round = 0; round < 100; round++) {
            String end = random.nextBoolean() ? "\n" : "\r\n";
            StringBuilder csv = new StringBuilder("user,content" + end);
            List<String> expected = new ArrayList<>();
            int line = 2;
            for (int row = 0, rows = 1 + random.nextInt(100); row < rows; row++) {
                int shape = random.nextInt(4);
                String text = List.of("plain", "open", "say \"hi\", then", "two" + end + "lines")
                        .get(shape);
                String cell = shape == 0 ? text : '"' + text.replace("\"", "\"\"") + (shape == 1 ? "" : "\"");
                csv.append("u").append(row).append(',').append(cell).append(end);
                expected.add(shape == 1 ? "line " + line : "u" + row + text);
                line += shape == 3 ? 2 : 1;
            }

            List<String> read = new ArrayList<>();
            CsvReader.of(Input.of("rows", csv.toString().getBytes(StandardCharsets.UTF_8)), List.of("user", "content"))
                    .each(row -> read.add(String.join("", row.cells().values())), (place, why) -> read.add(place));

            assertThat(read).as("round %d", round).isEqualTo(expected);
        }
    }
}
