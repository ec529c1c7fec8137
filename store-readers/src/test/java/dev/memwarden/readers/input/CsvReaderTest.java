package dev.memwarden.readers.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReaderTest {
    private final List<String> faults = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
    void aSpreadsheetsExportIsReadInAnyEncoding(String charset) {
        String csv =
                "Export of notes;;\r\n;;\r\nID;User ID;Content\r\n1;ana;\"Café;\r\nnoon\"\r\n\r\n2;bo;Tea, hot\r\n";
        assertThat(read(csv.getBytes(Charset.forName(charset))))
                .containsExactly("line 4: Café;\r\nnoon", "line 7: Tea, hot");
        assertThat(faults).isEmpty();
    }

    @Test
    void rowsAfterAnUnclosedQuoteOrAStrayCellAreKept() {
        String csv = "id,content\n1,one, and more\n2,\"never closed\n3,three\n";
        assertThat(read(csv.getBytes(StandardCharsets.UTF_8))).containsExactly("line 4: three");
        assertThat(faults).containsExactly("line 2", "line 3");
    }

    private List<String> read(byte[] bytes) {
        List<String> rows = new ArrayList<>();
        CsvReader.of(Input.of("notes", bytes), List.of("id", "user_id", "content"))
                .each(
                        row -> rows.add(row.place() + ": " + row.get("content").orElseThrow()),
                        (place, why) -> faults.add(place));
        return rows;
    }
}
