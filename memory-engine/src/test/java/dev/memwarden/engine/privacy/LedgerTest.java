package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.backup.LedgerChoice;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.Right;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LedgerTest extends PrivacyFixture {
    @Test
    void anOlderDatabasePutBackByHandIsErasedAgainOnOpening() throws IOException {
        Memory kept = say("tom", "Maëlle Grünwalder is suing us");
        say("tom", "mg@example.org has bronchitis");
        Memory expired = say("acct-77f1", "I live in Zwickelstadt");
        close();
        Path old = Files.copy(vault.folder().resolve(Database.FILE_NAME), scratch.resolve("old.db"));
        open();
        privacy.retention().add(MemoryFilter.ALL.with(MemoryFilter.Facet.IDS, List.of(expired.id())), 1);
        clock.advance(Duration.ofDays(2));
        privacy.retention().apply(Progress.NONE);
        erase(Order.of(find()).deciding(kept.id(), Decision.keep("Legal claim")));
        close();

        Files.copy(old, vault.folder().resolve(Database.FILE_NAME), StandardCopyOption.REPLACE_EXISTING);
        open();

        assertThat(texts()).containsExactly(kept.text());
        assertThat(pagesOf(vault)).doesNotContain("bronchitis", "zwickelstadt", "acct-77f1");
        assertThat(write("acct-77f1", "hi")).isInstanceOf(WriteResult.Suppressed.class);
    }

    @Test
    void aRestoreAppliesTheErasureAgainAndKeepsTheRegister() {
        say("acct-77f1", "I live in Zwickelstadt");
        say("tom", "I live in Lisbon");
        vault.provider(Scope.ofUser("tom")).blocks().put("team", "Ola runs stores.", 500);
        vault.provider(Scope.ofUser("tom")).blocks().append("team", "Maëlle Grünwalder buys.");
        String request = privacy.requests()
                .add(new Request.Intake("", Right.ERASURE, Law.GDPR, LocalDate.of(2026, 3, 1), MAELLE, ""))
                .id();
        vault.backups().write(scratch.resolve("old.backup"), Progress.NONE);
        erase(Order.of(find()).answering(request));
        assertThat(texts()).contains("Ola runs stores.");

        vault.backups().restore(scratch.resolve("old.backup"), LedgerChoice.VAULTS_OWN, Progress.NONE);

        assertThat(texts()).contains("I live in Lisbon", "Ola runs stores.");
        assertThat(pagesOf(vault)).doesNotContain("zwickelstadt", "nwalder", "acct-77f1");
        assertThat(privacy.certificates().find(request)).isPresent();
    }

    @Test
    void aRestoreKeepsWhatRedactionsAndCorrectionsLeftButNobodyErasedSince() {
        Memory minutes = say("tom", "Maëlle Grünwalder chaired, Ola Berg wrote, and mg@example.org got a copy.");
        Memory rota = say("tom", "Monday: Ola. Tuesday: Maëlle Grünwalder, who has asthma. Friday: Ann.");
        Memory both = say("tom", "Maëlle Grünwalder 3, Ignaz Quillmoor 4, Ola Berg 5.");
        Memory wrong = say("eve", "I moved to Zwickelstadt with my sister.");
        vault.provider(Scope.ofUser("tom"))
                .blocks()
                .put("team", "Ola sells.\nMaëlle Grünwalder buys.\nIgnaz Quillmoor packs.", 500);
        vault.backups().write(scratch.resolve("old.backup"), Progress.NONE);
        erase(Order.of(find())
                .deciding(minutes.id(), Decision.REDACT)
                .deciding(both.id(), Decision.REDACT)
                .deciding(rota.id(), Decision.redactTo("Monday: Ola. Tuesday: vacant. Friday: Ann.")));
        erase(Order.of(privacy.find(Subject.named("Ignaz Quillmoor"), Progress.NONE)));
        privacy.rectification()
                .rectify(Map.of(wrong.id(), "I moved to Lisbon with my sister."), "She wrote", Progress.NONE);

        vault.backups().restore(scratch.resolve("old.backup"), LedgerChoice.VAULTS_OWN, Progress.NONE);

        assertThat(texts())
                .containsExactlyInAnyOrder(
                        "[erased], Ola Berg wrote, and [erased].",
                        "[erased], Ola Berg 5.",
                        "Monday: Ola. Tuesday: [erased]. Friday: Ann.",
                        "I moved to Lisbon with my sister.",
                        "Ola sells.");
        assertThat(pagesOf(vault)).doesNotContain("nwalder", "asthma", "quillmoor", "zwickelstadt");
    }

    @Test
    void anAlteredShortenedOrMissingLedgerIsNoticed() throws IOException {
        erase(Order.of(find()));
        Path file = vault.folder().resolve(Ledger.FILE_NAME);
        List<String> lines = Files.readAllLines(file);

        Files.write(file, List.of(lines.get(0), lines.get(2)));
        assertThat(TestVaults.services(vault).privacy().ledger().problems())
                .containsExactly("Line 2 of the erasure ledger was altered.");
        Files.write(file, lines.subList(0, 2));
        assertThat(TestVaults.services(vault).privacy().ledger().problems())
                .containsExactly("The erasure ledger is cut short.");
        Files.delete(file);
        reopen();
        assertThat(file).doesNotExist();
        assertThat(vault.warnings()).anyMatch(warning -> warning.contains("ledger is missing"));

        privacy.rebuildLedger();
        assertThat(Files.readAllLines(file)).isEqualTo(lines);
    }
}
