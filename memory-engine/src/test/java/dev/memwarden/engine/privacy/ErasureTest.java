package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.ErasureResult;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.proof.Certificate;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.Right;
import dev.memwarden.engine.privacy.rights.Measures;
import dev.memwarden.engine.store.CipherConnections;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ErasureTest extends PrivacyFixture {
    @Test
    void leavesNoByteOfTheSubjectOrOfWhatWasDerived() throws IOException {
        say("acct-77f1", "I live in Zwickelstadt and I work at Quillmoor.");
        say("tom", "Maelle Gruenwalder is on 07700 900123.");
        Memory other = say("tom", "I live in Lisbon.");
        vault.lifecycle().consolidate(Progress.NONE);
        vault.memories().edit().pin(List.of(other.id()), true, "Asked by Maëlle Grünwalder");
        TestVaults.services(vault).sources().register("file", "/exports/maelle-gruenwalder.jsonl");
        vault.provider(Scope.ofUser("tom").withAgent("planner")).injectContext("Maelle Gruenwalder");
        privacy.requests()
                .add(new Request.Intake(
                        "Grünwalder-1", Right.ERASURE, Law.GDPR, LocalDate.of(2026, 3, 1), MAELLE, "Maëlle withdrew"));
        String[] needles = {"zwickelstadt", "quillmoor", "nwalder", "900123", "acct-77f1"};
        assertThat(pagesOf(vault)).contains(needles);

        ErasureResult result = erase(Order.of(find()).answering("grünwalder-1"));

        assertThat(result.problems()).isEmpty();
        assertThat(result.erased()).isGreaterThan(2);
        assertThat(pagesOf(vault)).doesNotContain(needles).doesNotContain("maëlle");
        assertThat(Files.readString(vault.folder().resolve(Ledger.FILE_NAME))
                        + result.certificate().json())
                .doesNotContainIgnoringCase(needles);
        assertThat(result.certificate().json()).contains("planner");
        assertThat(texts()).contains(other.text());
        assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
        assertThat(privacy.requests().of(Subject.NOBODY.with(Subject.Term.PHONE, "07700 900123")))
                .extracting(
                        one -> one.request().state(),
                        one -> one.request().intake().subject())
                .containsExactly(tuple(Request.State.COMPLETED, Subject.NOBODY));
    }

    @Test
    void redactsKeepsRebuildsBlocksAndRespectsHolds() {
        Memory minutes = say("tom", "Present: Ola Berg and Maëlle Grünwalder.");
        Memory claim = say("tom", "Maëlle Grünwalder is suing us.");
        Memory held = say("eve", "Invoice for mg@example.org");
        say("eve", "Thank Maëlle");
        MemoryProvider agent = vault.provider(Scope.ofUser("ann"));
        agent.blocks().put("team", "Ola runs stores.\nMaëlle Grünwalder buys. She is away.\nAnn leads.", 500);
        privacy.measures()
                .place(Measures.Kind.HOLD, new Measures.Cover(List.of(), List.of(held.id())), "Tax audit", null);

        ErasureResult result = erase(Order.of(find())
                .deciding(minutes.id(), Decision.REDACT)
                .deciding(claim.id(), Decision.keep("Art. 17(3)(e)")));

        assertThat(texts())
                .containsExactlyInAnyOrder(
                        "Present: Ola Berg and [erased].",
                        claim.text(),
                        held.text(),
                        "Thank Maëlle",
                        "Ola runs stores.\nAnn leads.");
        assertThat(agent.blocks().get("team").orElseThrow().text()).isEqualTo("Ola runs stores.\nAnn leads.");
        assertThat(result.outcome()).isEqualTo(Certificate.Outcome.PARTLY_ERASED);
        assertThat(result.certificate().summary())
                .contains("1 undecided possible match", "1 item under legal hold", "1 item kept");
        assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
    }

    @Test
    void suppressesUntilItIsLiftedOrExpires() {
        say("tom", "Ask Maëlle Grünwalder");
        String id = erase(Order.of(find())).id();

        assertThat(Stream.of(
                        write("tom", "Ask Maëlle Grünwalder"),
                        write("acct-77f1", "hi"),
                        write("tom", "mail MG+x@example.org"),
                        write("tom", "ring 0044 7700 900123"),
                        write("tom", "close acct-77f1")))
                .hasOnlyElementsOfType(WriteResult.Suppressed.class);
        assertThat(write("tom", "I met Gruenwalder, Maelle")).isInstanceOf(WriteResult.Quarantined.class);
        assertThat(write("tom", "I met Tom Grünwalder")).isInstanceOf(WriteResult.Stored.class);

        privacy.suppressions().lift(id, "She signed up again");
        assertThat(write("acct-77f1", "hi")).isInstanceOf(WriteResult.Stored.class);
        erase(Order.of(find()));
        clock.advance(Duration.ofDays(1100));
        assertThat(write("acct-77f1", "hi")).isInstanceOf(WriteResult.Stored.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Writing the ledger",
                "Removing memories",
                "Rewriting the vault's files",
                "Reading every page",
                "Signing the certificate"
            })
    void theNextUnlockFinishesWhatStoppedAt(String stop) {
        say("acct-77f1", "I live in Zwickelstadt");
        Memory minutes = say("tom", "Ola met Maëlle Grünwalder");
        Order order = Order.of(find()).deciding(minutes.id(), Decision.REDACT);

        assertThatThrownBy(() -> privacy.erasures().erase(order, (step, done, total) -> {
                    if (step.equals(stop)) {
                        throw new IllegalStateException("stopped");
                    }
                }))
                .hasMessage("stopped");
        assertThat(texts()).isSubsetOf("Ola met [erased]");
        assertThat(privacy.certificates().list()).isEmpty();
        reopen();

        assertThat(privacy.certificates().list())
                .extracting(Certificate::erased)
                .containsExactly(2L);
        assertThat(texts()).containsExactly("Ola met [erased]");
        assertThat(pagesOf(vault)).doesNotContain("zwickelstadt", "nwalder");
    }

    @Test
    void certifiesNothingWhileAFileInTheFolderNamesTheSubject() throws IOException {
        say("acct-77f1", "hello");
        Path stray = Files.writeString(vault.folder().resolve("notes.txt"), "call MG@example.org");

        ErasureResult result = erase(Order.of(find()));

        assertThat(result.verified()).isFalse();
        assertThat(result.problems()).singleElement().asString().contains("A file");
        assertThat(privacy.certificates().list()).isEmpty();
        Files.delete(stray);
        assertThat(privacy.erasures().resume(Progress.NONE)).singleElement().matches(ErasureResult::verified);
    }

    @Test
    void certifiesNothingWhileAPageNamesTheSubject() {
        TestVaults.services(vault)
                .db()
                .run(sql -> sql.script(
                        "CREATE TABLE stray (data BLOB); INSERT INTO stray VALUES (CAST('mg@example.org' AS BLOB))"));

        assertThat(erase(Order.of(find())).problems())
                .singleElement()
                .asString()
                .contains("still in stray.data");
    }

    @ParameterizedTest
    @ValueSource(ints = {470, 4482})
    void certifiesNothingWhileAStringSpansTwoPages(int offset) {
        // Of this record, 479 bytes stay on its own page and two full overflow pages take the rest.
        byte[] data = new byte[8499];
        byte[] address = "mg@example.org".getBytes(StandardCharsets.UTF_8);
        System.arraycopy(address, 0, data, offset, address.length);
        TestVaults.services(vault).db().run(sql -> {
            sql.script("CREATE TABLE stray (data BLOB)");
            sql.update("INSERT INTO stray VALUES (?)", (Object) data);
        });
        assertThat(pagesOf(vault)).doesNotContain("mg@example.org");

        assertThat(erase(Order.of(find())).problems())
                .singleElement()
                .asString()
                .contains("still in stray.data");
    }

    @Test
    void verifiesThoughTwoColumnsSpellTheUserIdByChance() {
        say("user-12", "hello");
        TestVaults.write(
                vault, Draft.turn("user", "hi").withScope(Scope.ofUser("user-1").withAgent("2nd-line")));

        assertThat(erase(Order.of(privacy.find(Subject.NOBODY.with(Subject.Term.USER_ID, "user-12"), Progress.NONE)))
                        .problems())
                .isEmpty();
        assertThat(pagesOf(vault)).contains("user-12nd-line");
    }

    @Test
    void oneOfficerCannotTurnOffTheSecondOfficer() {
        Vault second = secondOfficer();
        privacy.configure(new PrivacySettings(true, 36, ZoneOffset.UTC, Set.of(), Set.of(), Map.of()));
        PrivacySettings off = new PrivacySettings(false, 12, ZoneOffset.UTC, Set.of(), Set.of(), Map.of());

        assertThat(privacy.configure(off).suppressionMonths()).isEqualTo(12);
        assertThat(privacy.configure(off).secondOfficer()).isTrue();
        try (second) {
            assertThat(second.privacy().configure(off)).isEqualTo(off);
        }
    }

    @Test
    void certifiesNothingWhileAReaderPreventsThePurge() {
        say("acct-77f1", "hello");
        try (Sql reader = CipherConnections.open(
                vault.folder().resolve(Database.FILE_NAME),
                TestVaults.services(vault).keyring().databaseKeys())) {
            reader.update("BEGIN");
            reader.number("SELECT count(*) FROM memory");

            assertThat(erase(Order.of(find())).problems())
                    .singleElement()
                    .asString()
                    .contains("Another program is reading");
        }
        assertThat(privacy.erasures().resume(Progress.NONE)).singleElement().matches(ErasureResult::verified);
    }

    @Test
    void erasesWithoutTheModelAndBesideAnOpenAgent() {
        say("tom", "Maëlle Grünwalder likes oolong tea.");
        say("tom", "The kettle is broken.");
        vault.lifecycle().consolidate(Progress.NONE);
        MemoryProvider agent = vault.provider(Scope.ofUser("tom"));
        assertThat(agent.injectContext("oolong").text()).contains("oolong");

        try (Vault officer =
                TestVaults.open(vault.folder(), vault.options().withModel(scratch.resolve("missing.onnx")))) {
            Order order = Order.of(officer.privacy().find(MAELLE, Progress.NONE));
            assertThat(officer.privacy().erasures().erase(order, Progress.NONE).verified())
                    .isTrue();
        }

        assertThat(agent.injectContext("oolong").text()).doesNotContain("oolong");
    }

    @Test
    void takesWhatWasWrittenAfterThePreviewAndSharesOnePurge() {
        say("acct-0002", "Another leaver");
        Order first = Order.of(find());
        Order second = Order.of(privacy.find(Subject.NOBODY.with(Subject.Term.USER_ID, "acct-0002"), Progress.NONE));
        say("acct-77f1", "One more thing");
        List<String> steps = new ArrayList<>();

        List<ErasureResult> results =
                privacy.erasures().eraseAll(List.of(first, second), (step, done, total) -> steps.add(step));

        assertThat(results).extracting(ErasureResult::erased).containsExactly(1L, 1L);
        assertThat(steps).containsOnlyOnce("Rewriting the vault's files");
        assertThat(texts()).isEmpty();
    }

    @Test
    void aSecondOfficerApprovesExactlyTheProposedItems() {
        Vault second = secondOfficer();
        say("acct-77f1", "hello");
        privacy.configure(new PrivacySettings(true, 36, ZoneOffset.UTC, Set.of(), Set.of(), Map.of()));
        assertThatThrownBy(() -> erase(Order.of(find()))).hasMessageContaining("second officer");
        String request = privacy.erasures().propose(Order.of(find())).id();
        Supplier<Order> proposed = () -> privacy.erasures().proposed(request, Progress.NONE);
        assertThatThrownBy(() -> privacy.erasures().approve(proposed.get())).hasMessageContaining("Another officer");

        try (second) {
            second.privacy().erasures().approve(proposed.get());
            say("acct-77f1", "one more");
            assertThatThrownBy(() -> erase(proposed.get())).hasMessageContaining("have changed");
            privacy.erasures().propose(proposed.get());
            second.privacy().erasures().approve(proposed.get());
        }

        assertThat(erase(proposed.get()).certificate().json()).contains("Second officer");
    }
}
