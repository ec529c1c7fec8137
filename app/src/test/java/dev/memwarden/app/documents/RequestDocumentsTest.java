package dev.memwarden.app.documents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.connector.DateOrder;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.privacy.requests.Right;
import dev.memwarden.engine.privacy.rights.Privacy;
import dev.memwarden.engine.testing.TestClock;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RequestDocumentsTest {
    private static final Subject MAELLE =
            new Subject(List.of("Maëlle Grünwalder"), List.of("mg@example.org"), List.of(), List.of());

    @TempDir
    Path scratch;

    private Vault vault;
    private Privacy privacy;

    @BeforeEach
    void open() {
        vault = TestVaults.open(
                scratch.resolve("vault"), TestVaults.options().withClock(new TestClock("2026-03-02T10:00:00Z")));
        privacy = vault.privacy();
    }

    @AfterEach
    void close() {
        vault.close();
    }

    @Test
    void followsARequestFromReceiptToItsLetters() {
        Requests requests = privacy.requests();
        requests.add(new Request.Intake("A-1", Right.ACCESS, Law.GDPR, LocalDate.of(2026, 2, 10), MAELLE, ""));
        requests.add(new Request.Intake(
                "A-2", Right.ACCESS, Law.GDPR, LocalDate.of(2026, 1, 5), Subject.named("Ola Berg"), ""));
        assertThat(requests.list()).extracting(Requests.Standing::overdue).containsExactly(true, false);
        assertThatThrownBy(() -> requests.extend("A-2", "Complex")).hasMessageContaining("first period is over");
        assertThatThrownBy(() -> letter(Letters.Kind.EXTENSION, "A-1")).hasMessageContaining("not been extended");

        requests.extend("A-1", "Three systems hold it");
        requests.refuse("A-2", "Identity not shown");

        assertThat(letter(Letters.Kind.EXTENSION, "A-1"))
                .contains("Dear Maëlle Grünwalder", "Three systems hold it", "11 May 2026");
        assertThat(letter(Letters.Kind.REFUSAL, "A-2")).contains("Identity not shown", "court");
        requests.complete("A-1", "We enclose a copy.");
        assertThat(letter(Letters.Kind.REPLY, "A-1")).contains("We enclose a copy.");
        assertThat(letter(Letters.Kind.NOTICE, "A-1") + letter(Letters.Kind.ACKNOWLEDGEMENT, "A-1"))
                .doesNotContain("{");
        assertThat(new Letters(vault).record(Letters.template(Letters.Kind.RECORD), Progress.NONE))
                .contains("[to be completed: Purposes");
    }

    @Test
    void loadsASpreadsheetOnceAndDoesNotBringAnErasedPersonBack() throws IOException {
        Path sheet = Files.writeString(scratch.resolve("requests.csv"), """
                Requests 2026\r
                Case;Request Type;Date Received;Full Name;E-Mail;Law\r
                C1;Right to be forgotten;03/02/2026;Maëlle Grünwalder;mg@example.org;GDPR\r
                \r
                C2;Access;25/02/2026;Ola Berg;;CCPA\r
                C3;Dance;25/02/2026;Tom Pike;;GDPR\r
                """, StandardCharsets.UTF_16);

        RequestSheet.Loaded loaded = RequestSheet.load(privacy.requests(), sheet, DateOrder.UNKNOWN);

        assertThat(loaded.added()).isEqualTo(2);
        assertThat(loaded.rejected()).singleElement().asString().contains("6", "must say one of");
        assertThat(privacy.requests().get("C1").request().intake().received()).isEqualTo(LocalDate.of(2026, 2, 3));
        assertThat(privacy.erasures()
                        .erase(Order.of(privacy.find(MAELLE, Progress.NONE)), Progress.NONE)
                        .certificate()
                        .reference())
                .isEqualTo("C1");
        assertThat(RequestSheet.load(privacy.requests(), sheet, DateOrder.UNKNOWN)
                        .duplicates())
                .isEqualTo(2);
        assertThat(privacy.requests().list().toString()).doesNotContain("nwalder");
    }

    private String letter(Letters.Kind kind, String request) {
        return new Letters(vault).letter(Letters.template(kind), request, "");
    }
}
