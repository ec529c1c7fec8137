package dev.memwarden.engine.approval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Order;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ApprovalsWithImportsTest extends ApprovalsFixture {

    @Test
    void erasingAtASourceAndUndoingItsImportTakeTwo() throws IOException {
        Path notes = Files.writeString(
                scratch.resolve("notes.md"), "- Tancred Oyelaran has gout.\n- The kiln is fired on Fridays.\n");
        first.sources().importFrom(notes, ImportOptions.defaults(), Progress.NONE);
        String source = first.sources().idOf(notes);
        Order order = Order.of(first.privacy().find(Subject.named("Tancred Oyelaran"), Progress.NONE));
        assertThatThrownBy(() -> recovery.privacy().erasures().propose(order)).hasMessageContaining("recovery key");
        Order proposed =
                order.answering(first.privacy().erasures().propose(order).id());
        assertThatThrownBy(() -> recovery.privacy().erasures().approve(proposed))
                .hasMessageContaining("recovery key");
        second.privacy().erasures().approve(proposed);
        first.privacy().erasures().erase(proposed, Progress.NONE);

        takesTwo(
                Act.ERASE_AT_SOURCE,
                vault -> vault.sources()
                        .erase(
                                vault.sources()
                                        .planErasure(source, Progress.NONE)
                                        .get(0),
                                false));
        assertThat(notes).content().doesNotContain("Oyelaran");
        takesTwo(Act.UNDO_IMPORT, vault -> vault.sources().remove(source, Progress.NONE));
        assertThat(first.sources().list()).isEmpty();
    }
}
