package dev.memwarden.app.documents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.documents.report.Reports;
import dev.memwarden.engine.files.ProtectedFile;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class FormatOneDocumentsTest {
    private static final Path FIXTURES = Path.of("src/test/fixtures/format-1");

    @Test
    void aReportOfReleaseOneVerifiesWithItsOwnPdfOnly() throws IOException {
        Path twin = FIXTURES.resolve("audit.json");
        assertThat(Reports.check(twin, FIXTURES.resolve("audit.pdf")).valid()).isTrue();
        assertThat(Reports.check(twin, FIXTURES.resolve("certificate.pdf")).valid())
                .isFalse();
    }

    @Test
    void aCertificateOfReleaseOneIsKnownAsItsVaults() throws IOException {
        assertThat(ProtectedFile.of(FIXTURES.resolve("certificate.pdf")))
                .contains(new ProtectedFile(ProtectedFile.Kind.CERTIFICATE_PDF, "230720c7d49e9331b9f43945524cb54d", 0));
        assertThat(ProtectedFile.of(FIXTURES.resolve("audit.pdf"))).isEmpty();
    }
}
