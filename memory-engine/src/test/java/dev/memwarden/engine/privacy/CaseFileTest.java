package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.approval.Act;
import dev.memwarden.engine.approval.Proposal;
import dev.memwarden.engine.approval.Rejection;
import dev.memwarden.engine.audit.AuditLog;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.disclosure.DisclosureReview;
import dev.memwarden.engine.privacy.disclosure.DisclosureReviews;
import dev.memwarden.engine.privacy.disclosure.Ruling;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.requests.CaseFile;
import dev.memwarden.engine.privacy.requests.CaseFile.Question;
import dev.memwarden.engine.privacy.requests.CaseWork;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.LetterKind;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.RequestFilter;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.privacy.requests.Right;
import dev.memwarden.engine.privacy.rights.AccessPackage;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CaseFileTest extends PrivacyFixture {
    private static final LocalDate TODAY = LocalDate.of(2026, 3, 2);
    private static final Subject OLA = Subject.named("Ola Berg");

    @Test
    void anErasureEmptiesThePersonsFilesAndLeavesTheirOtherRequestAnswerable() {
        Memory theirs = say("acct-77f1", "I keep bees");
        Requests requests = privacy.requests();
        CaseWork files = requests.files();
        Subject customer = MAELLE.with(Subject.Term.OTHER, "customer-number=K-20417");
        add("E", Right.ERASURE, Law.GDPR, 3, customer);
        add("A", Right.ACCESS, Law.GDPR, 3, MAELLE);
        add("O", Right.ACCESS, Law.GDPR, 3, OLA);
        files.note("E", "She rang about her psoriasis");
        files.keepLetter("A", LetterKind.ACKNOWLEDGEMENT, "de", "Guten Tag Maëlle Grünwalder", TODAY);
        files.note("O", "Lives with Maëlle Grünwalder; rang twice");
        files.saveReview("O", OLA, Map.of(theirs.id(), Decision.redactTo("keeps zwergbienen")));

        assertThat(erase(Order.of(privacy.find(customer, Progress.NONE)).answering("E"))
                        .verified())
                .isTrue();
        files.note("E", "Told Maëlle Grünwalder (mg@example.org) by post about K-20417");
        files.keepLetter("E", LetterKind.REPLY, "en", "Dear Maëlle Grünwalder", TODAY);

        assertThat(pagesOf(vault)).doesNotContain("nwalder", "mg@example", "psoriasis", "zwergbienen");
        assertThat(file("E").notes())
                .extracting(CaseFile.Note::text)
                .containsExactly("[erased]", "Told [erased] ([erased]) by post about [erased]");
        assertThat(file("O").notes().get(0).text()).isEqualTo("Lives with [erased]; rang twice");
        assertThat(file("A").letters())
                .containsExactly(new CaseFile.Letter(LetterKind.ACKNOWLEDGEMENT, "de", "", TODAY, TODAY));
        reopen();
        assertThat(privacy.requests().subjectOf("A")).isEqualTo(MAELLE);
        privacy.requests().complete("A", "We hold nothing any more.");
        assertThat(privacy.requests().subjectOf("A").all()).isEmpty();
        assertThat(privacy.requests().of(MAELLE)).hasSize(2);
    }

    @Test
    void aRequestIsEditedFilteredAndReopened() {
        Requests requests = privacy.requests();
        Request.Intake wrong = add("A", Right.ACCESS, Law.GDPR, 40, OLA).intake();
        add("B", Right.ACCESS, Law.LGPD, 1, OLA.with(Subject.Term.USER_ID, "ola"));
        requests.checkIdentity("A", "Signed in", false);

        assertThat(requests.files()
                        .edit("A", wrong.about(MAELLE), "Kim", "fr-CH")
                        .identity())
                .isNull();
        assertThat(file("A").language()).isEqualTo("fr");
        assertThat(requests.of(OLA)).hasSize(1);
        assertThatThrownBy(() -> requests.files().edit("B", wrong, "", "en")).hasMessageContaining("that reference");
        assertThat(passing(new RequestFilter(RequestFilter.State.OVERDUE, "KIM", null)))
                .containsExactly("A");
        assertThat(passing(new RequestFilter(null, "", TODAY.plusDays(14)))).containsExactly("B");
        assertThat(passing(new RequestFilter(null, "", TODAY.plusDays(13)))).isEmpty();

        requests.refuse("A", "No proof");
        requests.files().reopen("A", "The proof came");

        assertThat(requests.get("A").overdue()).isTrue();
        assertThat(file("A").notes().get(0).text()).contains("The proof came", "refused on 2026-03-02: No proof");
    }

    @Test
    void whatWasDecidedForTheWrongPersonIsNeitherGivenNorErased() {
        Memory bees = say("ola-1", "I keep bees");
        Memory goats = say("ola-1", "I keep goats");
        Memory claim = say("ola-2", "I will sue");
        Memory rowing = say("ola-2", "I row");
        Subject wrong = OLA.with(Subject.Term.USER_ID, "ola-1");
        Subject right = OLA.with(Subject.Term.USER_ID, "ola-2");
        CaseWork files = privacy.requests().files();
        DisclosureReviews reviews = privacy.disclosures().reviews();
        Request namesake = add("N", Right.ACCESS, Law.GDPR, 1, wrong);
        Request stranger = add("S", Right.ACCESS, Law.GDPR, 1, wrong);
        Request erasure = add("E", Right.ERASURE, Law.GDPR, 1, wrong);
        for (Request access : List.of(namesake, stranger)) {
            reviews.rule(
                    reviews.open(privacy.find(wrong, Progress.NONE), access, Progress.NONE),
                    Map.of(bees.id(), Ruling.DISCLOSE, goats.id(), Ruling.redactTo("I keep", "")));
        }
        Decision kept = Decision.keepOnLegalGround("Art. 17(3)(e)");
        files.saveReview(
                "E",
                wrong,
                Map.of(bees.id(), Decision.ERASE, rowing.id(), Decision.someoneElses("Another"), claim.id(), kept));

        files.edit("N", namesake.intake().about(right), "", "en");
        files.edit("S", stranger.intake().about(MAELLE), "", "en");
        files.edit("E", erasure.intake().about(right), "", "en");

        assertThat(reviews.ruledOn(stranger)).isEmpty();
        assertThat(reviews.ruledOn(namesake)).containsExactly(goats.id());
        assertThat(privacy.disclosures()
                        .accessPackage(
                                reviews.open(privacy.find(right, Progress.NONE).adding(goats), namesake, Progress.NONE))
                        .items())
                .extracting(AccessPackage.Item::text)
                .containsExactlyInAnyOrder("I will sue", "I row");
        assertThat(file("E").review()).isEqualTo(Map.of(claim.id(), kept));
        assertThat(file("E").notes().get(0).text()).contains("reviewed again");
    }

    @Test
    void anErasureTakesTheReasonsOfAnEarlierDisclosure() {
        Memory others = say("ola", "The lease is signed");
        DisclosureReviews reviews = privacy.disclosures().reviews();
        Request access = add("A", Right.ACCESS, Law.GDPR, 1, MAELLE);
        reviews.rule(
                reviews.open(privacy.find(MAELLE, Progress.NONE).adding(others), access, Progress.NONE),
                Map.of(others.id(), Ruling.withhold("Bears on her eviction")));
        privacy.requests().complete("A", "Sent");

        erase(Order.of(privacy.find(MAELLE, Progress.NONE)));

        assertThat(pagesOf(vault)).contains("lease is signed").doesNotContain("eviction");
    }

    @Test
    void theClockStopsOnlyAsTheLawAllows() {
        Requests requests = privacy.requests();
        add("late", Right.ACCESS, Law.GDPR, 60, OLA);
        add("fresh", Right.ACCESS, Law.GDPR, 5, OLA);
        add("uk", Right.ACCESS, Law.UK_GDPR, 20, OLA);
        add("optout", Right.OBJECTION, Law.CCPA, 1, OLA);
        add("swiss", Right.ACCESS, Law.FADP, 1, OLA);

        assertThatThrownBy(() -> requests.checkIdentity("late", "Card", true)).hasMessageContaining("undue delay");
        assertThatThrownBy(() -> requests.pause("uk", Question.IDENTITY, TODAY)).hasMessageContaining("undue delay");
        assertThatThrownBy(() -> requests.pause("fresh", Question.CLARIFICATION, TODAY))
                .hasMessageContaining("UK GDPR");
        assertThatThrownBy(() -> requests.checkIdentity("optout", "Card", true)).hasMessageContaining("runs whatever");
        assertThatThrownBy(() -> requests.extend("optout", "Busy")).hasMessageContaining("cannot be extended");
        requests.extend("swiss", "Three systems", LocalDate.of(2026, 4, 20));
        requests.checkIdentity("fresh", "Card", true);
        requests.pause("uk", Question.CLARIFICATION, TODAY);
        clock.advance(Duration.ofDays(30));

        assertThatThrownBy(() -> requests.checkIdentity("fresh", "Card", true)).hasMessageContaining("once");
        requests.checkIdentity("fresh", "Card, seen again", false);
        assertThat(requests.get("fresh").deadline().due()).isEqualTo("2026-04-02");
        assertThat(requests.get("swiss").deadline().due()).isEqualTo("2026-04-20");
        assertThat(requests.get("uk").overdue()).isFalse();
        requests.resume("uk", TODAY.plusDays(7));
        assertThat(requests.get("uk").deadline().due()).isEqualTo("2026-03-17");
        assertThat(passing(new RequestFilter(RequestFilter.State.OVERDUE, null, null)))
                .containsExactlyInAnyOrder("late", "uk", "optout");
    }

    @Test
    void aSecondOfficerSeesWhatWaitsAndRejectsItWithAComment() {
        Memory theirs = say("acct-77f1", "I keep bees");
        add("E", Right.ERASURE, Law.GDPR, 3, MAELLE);
        try (Vault other = secondOfficer()) {
            privacy.configure(new PrivacySettings(true, 36, ZoneOffset.UTC, Set.of(), Set.of(), Map.of()));
            privacy.erasures().propose(Order.of(find()).deciding(theirs.id(), Decision.ERASE));
            assertThat(other.approvals().list()).extracting(Proposal::detail).containsExactly("Request E");

            other.approvals().reject("E", "Ask legal first");

            assertThat(vault.approvals().list()).isEmpty();
            assertThat(file("E").notes().get(0).text()).endsWith("Ask legal first");
            assertThat(file("E").review()).containsKey(theirs.id());
            assertThatThrownBy(() -> erase(Order.of(find()))).hasMessageContaining("second officer");

            vault.approvals().coverDisclosures(true);
            DisclosureReview review = privacy.disclosures().reviews().open(find(), null, Progress.NONE);
            assertThatThrownBy(() -> privacy.disclosures().accessPackage(review))
                    .hasMessageContaining("only proposed");
            assertThat(other.approvals().list().get(0).detail()).contains("Maëlle", "I keep bees");
            other.approvals().approve(other.approvals().list().get(0).id());
            assertThat(privacy.disclosures().accessPackage(review).items()).hasSize(1);
            assertThat(vault.approvals().coverDisclosures(false)).isTrue();
            other.approvals().reject(other.approvals().list().get(0).id(), "Not before the audit");
            assertThatThrownBy(() -> privacy.disclosures().accessPackage(review))
                    .hasMessageContaining("only proposed");
            assertThat(vault.approvals().rejections())
                    .extracting(Rejection::act, Rejection::comment)
                    .containsExactly(tuple(Act.END_DISCLOSURE_RULE, "Not before the audit"));
        }
    }

    @Test
    void whoLookedIsLoggedWithoutWhatTheyLookedFor() {
        Memory theirs = say("acct-77f1", "I keep bees");
        privacy.find(MAELLE, Progress.NONE);
        vault.audit().readMemory(theirs.id());
        vault.audit().readMemory(theirs.id());

        assertThat(vault.audit().page(new AuditLog.Filter("look", vault.actor().id(), null, null, null), 0, 9))
                .extracting(AuditLog.Entry::action, AuditLog.Entry::subject, AuditLog.Entry::detail)
                .containsExactly(tuple("look.memory", theirs.id(), ""), tuple("look.person", "", "matches=1"));
    }

    private Request add(String reference, Right right, Law law, int daysAgo, Subject subject) {
        return privacy.requests().add(new Request.Intake(reference, right, law, TODAY.minusDays(daysAgo), subject, ""));
    }

    private CaseFile file(String request) {
        return privacy.requests().get(request).request().file();
    }

    private List<String> passing(RequestFilter filter) {
        return privacy.requests().list().stream()
                .filter(filter)
                .map(one -> one.request().intake().reference())
                .toList();
    }
}
