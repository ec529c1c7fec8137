package dev.memwarden.app.documents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.OutputFiles;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvWriterTest {
    @TempDir
    Path folder;

    @Test
    void startsWithAByteOrderMarkAndKeepsNumbersAsNumbers() throws IOException {
        Path file = folder.resolve("out.csv");
        CsvWriter.write(
                new OutputFiles(imported -> false),
                file,
                List.of("Name", "Change", "At"),
                List.of(List.of("Zoë \"Z\", 山田", -2.5, Instant.EPOCH)));
        assertThat(Files.readString(file))
                .isEqualTo(
                        "\uFEFF\"Name\",\"Change\",\"At\"\r\n\"Zoë \"\"Z\"\", 山田\",-2.5,\"1970-01-01 00:00:00Z\"\r\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"=1+1", "+49 30 1234", "-2", "@SUM(A1)", "\t=1", "\n=1", " =1", "＝1", "007", "4111111111111111"})
    void whatASpreadsheetWouldRunOrChangeStaysText(String cell) throws IOException {
        assertThat(roundTrip(cell)).isEqualTo("'" + cell);
    }

    @Test
    void aFormulaAfterASemicolonStaysTextWhereSemicolonsSeparateCells() throws IOException {
        assertThat(roundTrip("a;=1+1; b")).isEqualTo("a;'=1+1; b");
    }

    @Test
    void aTextTooLongForACellIsCutVisibly() throws IOException {
        assertThat(roundTrip("x".repeat(40_000))).hasSizeLessThan(32_767).endsWith("spreadsheet cell]");
    }

    @Test
    void aFailedExportLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("out.csv"), "old");
        Iterable<List<String>> cancelled = () -> {
            throw new VaultException(VaultException.Reason.CANCELLED, "Cancelled.");
        };
        assertThatThrownBy(() -> CsvWriter.write(new OutputFiles(imported -> false), file, List.of("A"), cancelled))
                .isInstanceOf(VaultException.class);
        assertThat(folder.toFile().list()).containsExactly("out.csv");
        assertThat(file).hasContent("old");
    }

    private String roundTrip(String cell) throws IOException {
        Path file = folder.resolve("out.csv");
        CsvWriter.write(new OutputFiles(imported -> false), file, List.of("Text"), List.of(List.of(cell)));
        return CSVFormat.EXCEL
                .parse(new StringReader(Files.readString(file).substring(1)))
                .getRecords()
                .get(1)
                .get(0);
    }
}
