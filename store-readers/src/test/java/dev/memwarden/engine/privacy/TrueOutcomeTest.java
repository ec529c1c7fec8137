package dev.memwarden.engine.privacy;

import static dev.memwarden.engine.privacy.proof.Certificate.Outcome.ERASED;
import static dev.memwarden.engine.privacy.proof.Certificate.Outcome.NOTHING_FOUND;
import static dev.memwarden.engine.privacy.proof.Certificate.Outcome.PARTLY_ERASED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.connector.Trace;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.ErasureResult;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.proof.Certificate;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.sources.ErasurePlan;
import dev.memwarden.engine.sources.ImportReport;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A certificate says no more than the sources' bytes do, and the register and the letter say the same. */
class TrueOutcomeTest extends PrivacyFixture {
    private static final String HEADER = "user,text,created_at\n";
    private static final String BEN = "ben,I like rowing.,2026-01-05\n";

    @Test
    void aRejectedRowIsShownKeepsTheCaseOpenAndClosesItOnceItIsGone() throws IOException {
        ImportReport source = load("a.csv", HEADER + BEN + "eve,Maëlle Grünwalder has asthma.,2026-01-06,surplus\n");
        SearchResult preview = find();
        assertThat(preview.matches()).isEmpty();
        assertThat(preview.inSources())
                .singleElement()
                .satisfies(found -> assertThat(found.trace().place()).isEqualTo("line 3"));

        Certificate certificate = certify(Order.of(preview));

        assertThat(certificate.outcome()).isEqualTo(PARTLY_ERASED);
        assertThat(certificate.sources())
                .singleElement()
                .satisfies(one -> assertThat(one.state()).contains("line 3"));
        assertThat(pagesOf(vault)).doesNotContain("grünwalder", "mg@example.org");
        assertThat(vault.sources().planErasure(source.source(), Progress.NONE))
                .flatExtracting(ErasurePlan::items)
                .singleElement()
                .extracting(ErasurePlan.Item::place, ErasurePlan.Item::why)
                .containsExactly("line 3", ErasurePlan.Why.LEFTOVER);
        assertThat(certificate.summary()).contains("Partly erased.");
        assertThatThrownBy(() -> privacy.requests().complete(certificate.reference(), "Done"))
                .hasMessageContaining("only partly erased");
        clock.advance(Duration.ofDays(40));
        assertThat(standing().overdue()).isTrue();
        assertThat(standing().words()).isEqualTo("partly erased");

        write("a.csv", HEADER + BEN, source);

        assertThat(latest().outcome()).isEqualTo(ERASED);
        assertThat(standing().request().open()).isFalse();
        assertThat(privacy.requests().subjectOf(certificate.reference())).isEqualTo(Subject.NOBODY);
    }

    @Test
    void aRecordThatWasOnlyEditedIsNotGoneAndNoDeclarationMakesItSo() throws IOException {
        ImportReport source = load("a.csv", HEADER + BEN + "eve,Maëlle Grünwalder has asthma.,2026-01-06\n");
        certify(Order.of(find()));

        write("a.csv", HEADER + BEN + "eve,Maëlle Grünwalder has asthma!,2026-01-07\n", source);

        assertThat(latest().outcome()).isEqualTo(PARTLY_ERASED);
        assertThat(privacy.certificates()
                        .reissue(latest().erasure(), Set.of(source.source()))
                        .outcome())
                .isEqualTo(PARTLY_ERASED);
    }

    @Test
    void aClosedCaseOpensAgainWhenItsSourceHasThePersonBack() throws IOException {
        ImportReport source = load("a.csv", HEADER + BEN + "eve,Maëlle Grünwalder has asthma.,2026-01-06\n");
        certify(Order.of(find()));
        write("a.csv", HEADER + BEN, source);
        assertThat(latest().outcome()).isEqualTo(ERASED);

        write("a.csv", HEADER + BEN + "eve,Ask Maëlle Grünwalder.,2026-01-06,surplus\n", source);

        assertThat(latest().outcome()).isEqualTo(PARTLY_ERASED);
        assertThat(standing().request().open()).isTrue();
    }

    @Test
    void aSourceThatCannotBeSearchedIsNamedAndIsNotNothingFound() throws IOException {
        ImportReport source = load("a.csv", HEADER + BEN);
        Files.delete(scratch.resolve("a.csv"));

        Certificate certificate = certify(Order.of(find()));

        assertThat(certificate.outcome()).isEqualTo(PARTLY_ERASED);
        assertThat(certificate.sources())
                .singleElement()
                .satisfies(one -> assertThat(one.name() + one.state()).contains("a.csv", "no longer"));
        assertThat(privacy.certificates()
                        .reissue(certificate.erasure(), Set.of(source.source()))
                        .outcome())
                .isEqualTo(NOTHING_FOUND);
    }

    @Test
    void aNamesakesRecordExcusesOnlyItself() throws IOException {
        String namesake = "eve,Maëlle Grünwalder is our plumber in Bern.,2026-01-06\n";
        ImportReport source =
                load("a.csv", HEADER + namesake + "eve,Maëlle Grünwalder has asthma.,2026-01-06,surplus\n");
        SearchResult preview = find();

        certify(Order.of(preview).deciding(preview.matches().get(0).memory().id(), Decision.keep("A namesake")));
        assertThat(latest().outcome()).isEqualTo(PARTLY_ERASED);
        assertThat(latest().sources().get(0).state()).contains("line 3").doesNotContain("line 2");

        write("a.csv", HEADER + namesake, source);
        assertThat(latest().outcome()).isNotEqualTo(PARTLY_ERASED);
    }

    @Test
    void whatIsKeptOnALegalGroundIsNamedInTheLetterAndTheOfficerMayCloseTheCase() {
        Memory evidence = say("eve", "Maëlle Grünwalder disputes the invoice.");

        Certificate certificate =
                certify(Order.of(find()).deciding(evidence.id(), Decision.keep("Art. 17(3)(e) legal claim")));

        assertThat(certificate.outcome()).isEqualTo(PARTLY_ERASED);
        assertThat(certificate.summary()).contains("Art. 17(3)(e)");
        assertThat(standing().request().open()).isTrue();
        privacy.requests().complete(certificate.reference(), "Reply sent");
        assertThat(standing().words()).isEqualTo("partly erased");
    }

    @Test
    void aSecondErasureUnderTheCaseFinishesIt() {
        say("acct-77f1", "I like tea.");
        Memory possible = say("eve", "Grünwalder never paid.");
        String reference = certify(Order.of(find())).reference();
        assertThat(standing().request().open()).isTrue();

        SearchResult again = privacy.find(privacy.requests().subjectOf(reference), Progress.NONE);
        Certificate certificate =
                certify(Order.of(again).deciding(possible.id(), Decision.ERASE).answering(reference));

        assertThat(certificate.outcome()).isEqualTo(ERASED);
        assertThat(certificate.erased()).isEqualTo(2);
        assertThat(privacy.certificates().list()).hasSize(1);
        assertThat(standing().request().open()).isFalse();
    }

    @Test
    void aMemoryThatTheSearchNeverSawIsNotExcusedByAKeptOneWithTheSameWords() {
        Memory kept = say("eve", "Grünwalder is also a village near Munich.");
        Order order = Order.of(find()).deciding(kept.id(), Decision.keep("Someone else"));
        Memory late = say("ben", "Grünwalder has asthma.");

        Certificate certificate = certify(order);

        assertThat(certificate.outcome()).isEqualTo(PARTLY_ERASED);
        assertThat(certificate.json()).contains(late.id()).doesNotContain(kept.id());
    }

    @Test
    void aColumnThatTheSweepDoesNotKnowIsReportedEvenIfAKeptMemoryHasTheSameString() {
        Memory kept = say("eve", "Maëlle Grünwalder disputes the invoice.");
        TestVaults.services(vault)
                .db()
                .run(sql ->
                        sql.script("CREATE TABLE extra (note TEXT); INSERT INTO extra VALUES ('Maëlle Grünwalder')"));

        ErasureResult result = erase(Order.of(find()).deciding(kept.id(), Decision.keep("Art. 17(3)(e)")));

        assertThat(result.problems()).singleElement().asString().contains("extra.note");
    }

    @Test
    void aUserIdGivenAtImportGoesInItsTenantAndAnotherTenantsSyncGoesOn() throws IOException {
        Map<String, ImportReport> sources = new HashMap<>();
        for (String tenant : List.of("north", "south")) {
            Path file = Files.writeString(
                    scratch.resolve(tenant + ".jsonl"),
                    "{\"role\":\"user\",\"content\":\"From the " + tenant + ".\"}\n");
            sources.put(
                    tenant,
                    vault.sources()
                            .importFrom(
                                    file,
                                    ImportOptions.defaults()
                                            .withScope(Scope.ofUser("marenoak").withTenant(tenant)),
                                    Progress.NONE));
        }
        Subject subject = Subject.NOBODY.with(Subject.Term.USER_ID, "marenoak");

        certify(Order.of(privacy.find(subject.inTenant("north"), Progress.NONE)));

        Files.writeString(
                scratch.resolve("south.jsonl"),
                "{\"role\":\"user\",\"content\":\"More.\"}\n",
                StandardOpenOption.APPEND);
        assertThat(vault.sources()
                        .sync(sources.get("south").source(), Progress.NONE)
                        .counts()
                        .stored())
                .isEqualTo(1);
        certify(Order.of(privacy.find(subject.inTenant("south"), Progress.NONE)));
        assertThat(pagesOf(vault)).doesNotContain("marenoak");
    }

    @Test
    void aSurnameThatIsAlsoAZoneOrAFormatTouchesNoSetting() throws IOException {
        PrivacySettings settings = privacy.configure(new PrivacySettings(
                false,
                36,
                ZoneId.of("Europe/London"),
                Set.of(),
                Set.of(),
                Map.of(PrivacySettings.Detail.CONTROLLER, "Invented Ltd, 1 Wick Lane, London")));
        Path file = Files.writeString(
                Files.createDirectories(scratch.resolve("london")).resolve("a.csv"), HEADER + BEN);
        ImportReport source =
                vault.sources().importFrom(file, ImportOptions.defaults().withZone(settings.zone()), Progress.NONE);
        say("eve", "Jack London rang.");

        assertThat(certify(Order.of(privacy.find(Subject.named("Jack London"), Progress.NONE)))
                        .outcome())
                .isEqualTo(ERASED);

        reopen();
        assertThat(privacy.settings()).isEqualTo(settings);
        assertThat(vault.sources().list().get(0).location())
                .isEqualTo(file.toRealPath().toString());
        assertThat(vault.sources().sync(source.source(), Progress.NONE).counts().duplicates())
                .isEqualTo(1);
    }

    @Test
    void anotherCasesCertificateThatNamesThePersonIsSignedAgainWithoutThem() {
        say("eve", "Tobiah Wrenfield rang.");
        SearchResult first = privacy.find(Subject.named("Tobiah Wrenfield"), Progress.NONE);
        certify(new Order(first, Map.of(), null, "Asked through Maëlle Grünwalder"));

        assertThat(certify(Order.of(find())).outcome()).isEqualTo(NOTHING_FOUND);

        assertThat(pagesOf(vault)).doesNotContain("grünwalder");
        assertThat(privacy.certificates().list().stream().map(Certificate::outcome))
                .containsExactlyInAnyOrder(ERASED, NOTHING_FOUND);
    }

    @Test
    void theNameThatAnAddressSpellsIsAPossibleMatchInTheVaultAndInTheSource() throws IOException {
        load(
                "a.csv",
                HEADER + "eve,Odile Marchetti rang.,2026-01-06\neve,Odile Marchetti has asthma.,2026-01-06,surplus\n");

        SearchResult preview =
                privacy.find(Subject.NOBODY.with(Subject.Term.EMAIL, "odile.marchetti@example.org"), Progress.NONE);

        assertThat(preview.possible()).hasSize(1);
        assertThat(preview.inSources())
                .singleElement()
                .satisfies(found -> assertThat(found.trace().kind()).isEqualTo(Trace.Kind.POSSIBLE));
    }

    private ImportReport load(String name, String content) throws IOException {
        return vault.sources()
                .importFrom(Files.writeString(scratch.resolve(name), content), ImportOptions.defaults(), Progress.NONE);
    }

    private void write(String name, String content, ImportReport source) throws IOException {
        Files.writeString(scratch.resolve(name), content);
        vault.sources().sync(source.source(), Progress.NONE);
    }

    private Certificate certify(Order order) {
        ErasureResult result = erase(order);
        assertThat(result.problems()).isEmpty();
        return result.certificate();
    }

    private Certificate latest() {
        return privacy.certificates().list().get(0);
    }

    private Requests.Standing standing() {
        return privacy.requests().list().get(0);
    }
}
