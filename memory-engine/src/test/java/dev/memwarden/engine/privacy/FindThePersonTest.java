package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.search.Learned;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.search.OtherPerson;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the search learns and follows, and that the write gate knows the same afterwards. */
class FindThePersonTest extends PrivacyFixture {
    private static final Subject MARGARETHE =
            new Subject(List.of("Margarethe Quillfeather"), List.of("mq@example.org"), List.of(), List.of("acct-1"));

    /** None has an identifier that the officer gave, letter for letter. */
    private static final List<String> MENTIONS = List.of(
            "Peggy Quillfeather has gout",
            "The lease is in the name of Margarethe Tarvainen",
            "qx40917 has a written warning",
            "The one born on 7 March 1979 may retire",
            "Flowers go to Erlenweg 31",
            "quillfox88 left the channel",
            "It bounced from mimsy@post.example",
            "mimsy from stores is off sick",
            "Write to mq [at] example [dot] org",
            "body="
                    + Base64.getEncoder()
                            .encodeToString("{\"to\":\"mq@example.org\"}".getBytes(StandardCharsets.UTF_8)));

    private static final List<String> STRANGERS = List.of(
            "QX-40918 starts on Monday", "Flowers go to Erlenweg 13", "My sister has twins", "Peggy Olsen is in today");

    private int sessions;

    @Test
    void followsWhatItLearnsAndHoldsItWhenItComesAgain() {
        say("acct-1", "I'm Margarethe Quillfeather, née Tarvainen. Everyone calls me Mimsy from stores.");
        Memory details =
                say("acct-1", "My staff number is QX-40917, I was born on 07.03.1979 and I live at Erlenweg 31.");
        say("acct-1", "my github is quillfox88 and my private mail is mimsy@post.example");
        say("tom", "My sister Margarethe Quillfeather is ill");
        tell("tom", "My sister has epilepsy");
        MENTIONS.forEach(text -> tell("eve", text));
        STRANGERS.forEach(text -> tell("ola", text));

        SearchResult found = privacy.find(MARGARETHE, Progress.NONE);

        assertThat(found.possible())
                .extracting(match -> match.memory().text())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(MENTIONS.stream(), Stream.of("My sister has epilepsy"))
                                .toList());
        assertThat(found.learned())
                .extracting(
                        one -> one.lead().identifier(), one -> one.evidence().id(), Learned::matches)
                .contains(tuple("number=QX-40917", details.id(), 1));

        Order order = Order.of(found);
        for (Match match : found.possible()) {
            order = order.deciding(match.memory().id(), Decision.ERASE);
        }
        String request = erase(order).certificate().reference();
        assertThat(pagesOf(vault)).doesNotContain("tarvainen", "40917", "mimsy", "quillfox");

        assertThat(MENTIONS).allMatch(text -> isHeld(tell("zoe", text + "!")));
        assertThat(isHeld(tell("tom", "My sister is in hospital"))).isTrue();
        assertThat(STRANGERS).noneMatch(text -> isHeld(tell("zoe", text)));
        SearchResult back = privacy.erasures().cameBack(request);
        assertThat(back.matches()).hasSize(MENTIONS.size() + 1);
        assertThat(privacy.find(MARGARETHE, Progress.NONE).matches()).hasSameSizeAs(back.matches());

        Order again = Order.of(back).answering(request);
        for (Match match : back.possible()) {
            again = again.deciding(match.memory().id(), Decision.ERASE);
        }
        assertThat(erase(again).certificate().reference()).isEqualTo(request);
        assertThat(texts()).isSubsetOf(STRANGERS);
    }

    @Test
    void aNamesakeDoesNotHideWhatARelativeSaid() {
        say("acct-1", "I'm Margarethe Quillfeather");
        say("acct-2", "Hi, I'm Margarethe Quillfeather, a vet");
        say("tom", "My aunt Margarethe Quillfeather is coming");
        tell("tom", "My aunt has a pacemaker");
        tell("ola", "My aunt keeps bees");

        SearchResult found = privacy.find(MARGARETHE, Progress.NONE);

        assertThat(found.possible())
                .extracting(match -> match.memory().text())
                .contains("Hi, I'm Margarethe Quillfeather, a vet", "My aunt has a pacemaker")
                .doesNotContain("My aunt keeps bees");
    }

    @Test
    void holdsTheTurnThatGoesOnAboutHerAfterAHeldOne() {
        String request = erase(Order.of(privacy.find(MARGARETHE, Progress.NONE)))
                .certificate()
                .reference();

        assertThat(isHeld(write("tom", "She is my dentist"))).isFalse();
        write("tom", "M. Quillfeather rang");
        assertThat(isHeld(write("tom", "She has gout"))).isTrue();
        reopen();
        assertThat(isHeld(write("tom", "Her son is in prison"))).isTrue();
        assertThat(isHeld(write("tom", "Order more paper"))).isFalse();
        assertThat(isHeld(write("eve", "She has a new car"))).isFalse();

        assertThat(privacy.erasures().cameBack(request).matches())
                .extracting(Match::clue)
                .containsExactly(Clue.CAME_BACK, Clue.PRONOUN, Clue.PRONOUN);
    }

    @Test
    void holdsACopyOfAFollowUpThatWasLeftUndecided() {
        String followUp = "She is expecting in August, so keep it out of the invitation";
        say("tom", "Lunch with Margarethe Quillfeather");
        say("tom", followUp);
        erase(Order.of(privacy.find(MARGARETHE, Progress.NONE)));

        assertThat(isHeld(tell("eve", followUp))).isTrue();
    }

    @Test
    void aGivenNumberIsCertainAndRefusedButADateOfBirthIsNeither() {
        tell("tom", "Refund for C771204");
        tell("tom", "The one born 7/3/79 may retire");
        Subject subject =
                Subject.NOBODY.with(Subject.Term.OTHER, "customer=C-771204").with(Subject.Term.OTHER, "dob=1979-03-07");

        SearchResult found = privacy.find(subject, Progress.NONE);
        assertThat(found.matches()).extracting(Match::clue).containsExactly(Clue.OTHER_ID, Clue.LEAD);
        assertThat(erase(Order.of(found)).verified()).isTrue();

        assertThat(texts()).containsExactly("The one born 7/3/79 may retire");
        assertThat(tell("eve", "C-771204 is blocked")).isInstanceOf(WriteResult.Suppressed.class);
        assertThat(isHeld(tell("eve", "Born on 7 March 1979"))).isTrue();
    }

    @Test
    void doesNotHoldALeadThatTheOfficerFoundToBeSomeoneElses() {
        say("acct-1", "I live at Erlenweg 31.");
        tell("tom", "The caretaker of Erlenweg 31 has the key");
        SearchResult found = privacy.find(MARGARETHE, Progress.NONE);

        erase(Order.of(found).deciding(found.possible().get(0).memory().id(), Decision.someoneElses("A neighbour")));

        assertThat(isHeld(tell("tom", "The roof of Erlenweg 31 leaks"))).isFalse();
    }

    @Test
    void groupsNamesakesAndRelativesAsSeparatePeople() {
        say("acct-1", "Hello");
        tell("acct-2", "My name is Margarethe Quillfeather");
        tell("acct-2", "Sign it Margarethe Quillfeather");
        tell("tom", "Margarethe Quillfeather scored twice");
        tell("tom", "We asked Peter Quillfeather");
        tell("eve", "It was Peter Quillfeather who paid");

        assertThat(privacy.find(MARGARETHE, Progress.NONE).otherPeople())
                .extracting(
                        OtherPerson::name,
                        OtherPerson::holdsAccount,
                        person -> person.matches().size())
                .containsExactlyInAnyOrder(
                        tuple("Margarethe Quillfeather", true, 2),
                        tuple("Margarethe Quillfeather", false, 1),
                        tuple("Peter Quillfeather", false, 2));
    }

    @Test
    void twoDatesOfBirthShowTwoPeople() {
        tell("tom", "Margarethe Quillfeather, born 7 March 1979, has gout");
        tell("eve", "Margarethe Quillfeather, born 21 June 1954, has retired");

        assertThat(privacy.find(MARGARETHE, Progress.NONE).matches())
                .extracting(Match::clue)
                .containsExactly(Clue.NAMESAKE, Clue.NAMESAKE);
    }

    @Test
    void countsACommonGivenNameInsteadOfListingItUntilItIsAskedFor() {
        tell("tom", "Lunch with Margarethe Quillfeather");
        tell("tom", "Thank Margarethe for it");
        IntStream.range(0, 6).forEach(number -> tell("eve", "Pay Margarethe " + number + " euros"));

        SearchResult found = privacy.find(MARGARETHE, Progress.NONE);

        assertThat(found.matches()).hasSize(2);
        assertThat(found.unlisted()).isEqualTo(6);
        assertThat(privacy.find(MARGARETHE.with(Subject.Term.OTHER, "nickname=Margarethe"), Progress.NONE)
                        .matches())
                .hasSize(8);
    }

    private WriteResult tell(String user, String text) {
        return TestVaults.write(
                vault, Draft.turn("user", text).withScope(Scope.ofUser(user).withSession("s" + sessions++)));
    }

    private static boolean isHeld(WriteResult result) {
        return result instanceof WriteResult.Quarantined;
    }
}
