package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.ErasureResult;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.proof.Certificate;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.privacy.requests.Right;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.testing.TestVaults;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An erasure harms nobody else, and its own subject does not come back. */
class OtherPeopleTest extends PrivacyFixture {
    private static final Subject IGNAZ = Subject.named("Ignaz Quillmoor").with(Subject.Term.EMAIL, "iq@example.org");

    @Test
    void aNamesakesAccountIsNotErasedAndGoesOnWriting() {
        TestVaults.store(vault, spoken("acct-0002", "Pause my order"));
        say("tom", "Maëlle Grünwalder won the regatta");
        assertThat(find().matches()).extracting(Match::clue).containsExactly(Clue.OTHER_HOLDER, Clue.NAMESAKE);

        erase(Order.of(find()));

        assertThat(texts()).hasSize(2);
        assertThat(TestVaults.write(vault, spoken("acct-0002", "Resume my order")))
                .isInstanceOf(WriteResult.Stored.class);
        assertThat(TestVaults.write(vault, spoken("acct-0003", "Hello again")))
                .isInstanceOf(WriteResult.Quarantined.class);
    }

    @Test
    void anIdInOtherCapitalsIsAnotherAccount() {
        say("acct-77f1", "one");
        say("ACCT-77F1", "two");
        say("tom", "Close Acct-77f1");

        assertThat(erase(Order.of(find())).verified()).isTrue();

        assertThat(texts()).containsExactlyInAnyOrder("two", "Close Acct-77f1");
        assertThat(write("ACCT-77F1", "three")).isInstanceOf(WriteResult.Stored.class);
    }

    @Test
    void aSharedMailboxOrSwitchboardIsPossibleAndIsNotSuppressed() {
        say("tom", "The front desk is on 020 7946 0555");
        say("tom", "Ring 020 7946 0555 about parking");
        say("tom", "Bills go to payroll@example.org");
        say("tom", "Divert 07700 900123 to reception");
        say("tom", "Try Maëlle Grünwalder at reception, or on 07700 900123");
        SearchResult preview = search(
                MAELLE.with(Subject.Term.PHONE, "+44 20 7946 0555").with(Subject.Term.EMAIL, "payroll@example.org"));

        assertThat(preview.possible())
                .extracting(Match::clue)
                .containsOnly(Clue.SHARED_CONTACT)
                .hasSize(3);
        assertThat(erase(Order.of(preview)).verified()).isTrue();
        assertThat(write("eve", "Ask payroll@example.org or 020 7946 0555")).isInstanceOf(WriteResult.Stored.class);
        assertThat(write("eve", "Ring 07700 900123")).isInstanceOf(WriteResult.Suppressed.class);
    }

    @Test
    void whatAnAccountSaysOfItsLandladyIsOfferedOnceItHasNamedHer() {
        say("tom", "My landlady has gout");
        say("eve", "My landlady is kind");
        say("tom", "My landlady Lucia sold the old flat");
        say("tom", "Maëlle Grünwalder is my landlady");

        assertThat(find().possible())
                .extracting(match -> match.memory().text(), Match::clue)
                .containsExactly(tuple("My landlady has gout", Clue.DESCRIPTION));
    }

    @Test
    void whatOthersSaidOfThemselvesStaysByDefault() {
        say("tom", "Maëlle Grünwalder, born in 1979, has gout. I am allergic to kiwi.");
        say("eve", "Maëlle Grünwalder is late. Book a later train.");
        vault.lifecycle().consolidate(Progress.NONE);

        erase(Order.of(find()));

        assertThat(texts()).containsExactly("[erased]. I am allergic to kiwi.", "The user is allergic to kiwi.");
    }

    @Test
    void subjectsWhoAreErasedTogetherBothLeaveTheBlockThatTheyShare() {
        vault.provider(Scope.ofUser("ann"))
                .blocks()
                .put(
                        "team",
                        "Ola sells.\nMaëlle Grünwalder buys.\n  gout\nIgnaz Quillmoor packs, iq@example.org.\nAnn leads.",
                        500);

        List<ErasureResult> results =
                privacy.erasures().eraseAll(List.of(Order.of(find()), Order.of(search(IGNAZ))), Progress.NONE);

        assertThat(results).extracting(ErasureResult::outcome).containsOnly(Certificate.Outcome.ERASED);
        assertThat(texts()).containsExactly("Ola sells.\nAnn leads.");
        assertThat(pagesOf(vault)).doesNotContain("quillmoor", "gout");
    }

    @Test
    void aRedactionThatCouldNotBeStoredErasesNothing() {
        erase(Order.of(search(IGNAZ)));
        Memory note = say("tom", "Maëlle Grünwalder buys");

        assertThatThrownBy(() -> erase(Order.of(find()).deciding(note.id(), Decision.redactTo("iq@example.org buys"))))
                .hasMessageContaining("Nothing was erased");
        assertThat(texts()).containsExactly(note.text());
    }

    @Test
    void anEmptyOrUnknownTenantIsRefusedAndNoOtherIsReached() {
        TestVaults.store(
                vault, Draft.note("one").withScope(Scope.ofUser("acct-77f1").withTenant("East")));
        Memory elsewhere = say("tom", "two");

        assertThatThrownBy(() -> search(MAELLE.inTenant("east"))).hasMessageStartingWith("No such tenant");
        assertThatThrownBy(() -> MAELLE.inTenant(" ")).hasMessageStartingWith("No such tenant");
        assertThatThrownBy(() -> ask("A", MAELLE.inTenant("West"))).hasMessageStartingWith("No such tenant");
        assertThatThrownBy(
                        () -> erase(Order.of(search(MAELLE.inTenant("East"))).deciding(elsewhere.id(), Decision.ERASE)))
                .hasMessageContaining("another tenant");
    }

    @Test
    void onlyTheCaseThatWasMeantIsClosed() {
        Subject name = Subject.named("Maëlle Grünwalder");
        Subject other = name.with(Subject.Term.USER_ID, "acct-0002");
        ask("A", other);
        ask("B", MAELLE);

        erase(Order.of(search(name)));
        assertThat(openCases()).containsExactlyInAnyOrder(other, MAELLE);
        assertThatThrownBy(() -> erase(Order.of(search(IGNAZ)).answering("A")))
                .hasMessageContaining("other identifiers");
        erase(Order.of(find()));
        assertThat(openCases()).containsExactly(other);

        ask("C", name);
        ask("D", name);
        assertThatThrownBy(() -> erase(Order.of(search(name)))).hasMessageContaining("2 open requests");
        erase(Order.of(search(name)).answering("D"));
        assertThat(openCases()).containsExactlyInAnyOrder(other, name);
    }

    @Test
    void aRareSurnameIsHeldUnlessAnotherGivenNameShowsARelative() {
        Subject subject = Subject.named("Małgorzata Sokołówska");
        say("tom", "Małgorzata Sokołówska is ill");
        ask("A", subject);
        erase(Order.of(search(subject)));
        List<String> again = List.of(
                "Malgosia Sokołówska is ill",
                "ask sokolowska about it",
                "Малгожата Соколувска болеет",
                "Oddaj klucze Sokołówskiej dzisiaj",
                "Die Kollegin Sokolowska ist krank",
                "I hear that Sokolovska is ill");

        assertThat(again).allMatch(text -> write("tom", text) instanceof WriteResult.Quarantined);
        assertThat(List.of("Peter Sokołówska is well", "Małgorzata is well", "The socket is loose"))
                .allMatch(text -> write("eve", text) instanceof WriteResult.Stored);
        assertThat(privacy.erasures().cameBack("A").matches()).hasSameSizeAs(again);
    }

    @Test
    void whatTheSearchWouldHaveMatchedIsHeldAndErasedUnderTheSameCase() {
        Subject subject = Subject.named("Halina Zabłocka").with(Subject.Term.USER_ID, "acct-5150");
        String own = "My transplant is in March, so keep that month free";
        say("acct-5150", own);
        ask("A", subject);
        erase(Order.of(search(subject)));
        List<String> again = List.of(
                "H. Zabłocka is ill",
                "Zablocka, H. is ill",
                "Oddaj klucze Halinie Zabłockiej dzisiaj",
                "Халина Заблоцка болеет",
                "Halina B. Zabłocka is ill",
                "see halinazablocka.txt",
                "{\"first_name\":\"Halina\",\"last_name\":\"Zablocka\"}",
                own);

        assertThat(again).allMatch(text -> write("tom", text) instanceof WriteResult.Quarantined);
        assertThat(List.of("Piotr Zabłocki is well", "P. Zabłocka is well", "Halina Nowak is well"))
                .allMatch(text -> write("eve", text) instanceof WriteResult.Stored);
        assertThat(search(subject).certain()).anyMatch(match -> match.clue() == Clue.CAME_BACK);

        assertThat(erase(Order.of(privacy.erasures().cameBack("A")).answering("A"))
                        .certificate()
                        .reference())
                .isEqualTo("A");
        assertThat(texts()).hasSize(3);
        assertThatThrownBy(
                        () -> erase(Order.of(privacy.erasures().cameBack("A")).answering("A")))
                .hasMessageContaining("closed");
        write("tom", "H. Zabłocka is back");
        assertThat(erase(Order.of(search(subject))).certificate().reference()).isEqualTo("A");
    }

    private static Draft spoken(String user, String text) {
        return Draft.turn("user", text).withSpeaker("Maëlle Grünwalder").withScope(Scope.ofUser(user));
    }

    private SearchResult search(Subject subject) {
        return privacy.find(subject, Progress.NONE);
    }

    private void ask(String reference, Subject subject) {
        privacy.requests()
                .add(new Request.Intake(
                        reference, Right.ERASURE, Law.GDPR, privacy.requests().today(), subject, ""));
    }

    private List<Subject> openCases() {
        return privacy.requests().list().stream()
                .map(Requests.Standing::request)
                .filter(Request::open)
                .map(request -> request.intake().subject())
                .toList();
    }
}
