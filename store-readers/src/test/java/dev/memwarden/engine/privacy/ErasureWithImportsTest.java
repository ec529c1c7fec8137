package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.proof.Certificate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ErasureWithImportsTest extends PrivacyFixture {

    @Test
    void theCertificateVerifiesAloneAndListsWhatIsOutOfReach() throws IOException {
        assertThat(erase(Order.of(privacy.find(Subject.named("Nobody Atall"), Progress.NONE)))
                        .outcome())
                .isEqualTo(Certificate.Outcome.NOTHING_FOUND);
        Path source = Files.writeString(
                scratch.resolve("chat.jsonl"), "{\"user_id\":\"acct-77f1\",\"role\":\"user\",\"content\":\"hello\"}\n");
        vault.sources().importFrom(source, ImportOptions.defaults(), Progress.NONE);
        vault.backups().write(scratch.resolve("old.backup"), Progress.NONE);
        privacy.disclosures().writePortable(find(), scratch.resolve("hers.jsonl"));

        Certificate first = erase(Order.of(find())).certificate();
        Files.delete(source);
        Certificate second = privacy.certificates()
                .reissue(first.reference(), Set.of(first.sources().get(0).id()));

        assertThat(first.summary()).contains("1 outside source not cleaned");
        assertThat(second.outcome()).isEqualTo(Certificate.Outcome.ERASED);
        assertThat(second.json()).contains("\"backup\"", "portable_export", "not checked");
        Path file = scratch.resolve("certificate.json");
        second.writeJson(vault.outputs(), file);
        assertThat(Certificate.verify(file, vault.keys().fingerprint()).valid()).isTrue();
        assertThat(Certificate.verify(file, "00").valid()).isFalse();
        Files.writeString(file, first.json().replace("partly erased", "erased"));
        assertThat(Certificate.verify(file, null).valid()).isFalse();
    }
}
