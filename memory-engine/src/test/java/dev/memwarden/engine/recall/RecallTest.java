package dev.memwarden.engine.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.browse.MemoryOrder;
import dev.memwarden.engine.read.Serving;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecallTest {
    private static Vault vault;
    private static Path folder;

    private final Scope scope = Scope.ofUser(UUID.randomUUID().toString());

    @BeforeAll
    static void open(@TempDir Path temporary) {
        folder = temporary.resolve("vault");
        vault = TestVaults.open(folder);
        Stream.of(
                        "来週は東京でiPhoneを買います",
                        "Der Laden in der Hauptstraße",
                        "Wir fahren nach Łódź",
                        "Meet me at the Café",
                        "Write to anna.berg@example.org",
                        "Write to berg@anna.example.org",
                        "It threw ERR_CONN_4021 again",
                        "Call getUserName first",
                        "We went hiking with the children",
                        "我住在北京")
                .forEach(text -> TestVaults.say(vault, "words", text));
    }

    @AfterAll
    static void close() {
        vault.close();
    }

    @ParameterizedTest
    @CsvSource({
        "東京,東京",
        "IPHONE,iPhone",
        "北京,我住",
        "hauptstrasse,Hauptstraße",
        "lodz,Łódź",
        "cafe,Café",
        "anna.berg@example.org,anna.berg@",
        "err_conn_4021,ERR_",
        "4021,ERR_",
        "getusername,getUser",
        "hikes,hiking"
    })
    void findsByKeyword(String query, String expected) {
        Hit best = vault.recall().search(Scope.ofUser("words"), Query.of(query)).get(0);
        assertThat(best.memory().text()).contains(expected);
        assertThat(best.relevant()).isTrue();
        MemoryFilter filter =
                MemoryFilter.ALL.with(MemoryFilter.Facet.USER, "words").with(MemoryFilter.Facet.WORDS, query);
        assertThat(vault.memories().page(filter, MemoryOrder.NEWEST_FIRST, 0, 10))
                .containsExactly(best.memory());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " ",
                "\"",
                "*",
                "-",
                "a\"b",
                "NEAR(a b)",
                "terms:x OR",
                "^(",
                "\0",
                "\uD800",
                "§",
                "31 February 2023"
            })
    void anyQueryIsSafe(String query) {
        assertThat(vault.recall().search(Scope.ofUser("words"), Query.of(query)))
                .noneMatch(Hit::relevant);
        assertThat(vault.memories().count(MemoryFilter.ALL.with(MemoryFilter.Facet.WORDS, "zzz " + query)))
                .isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "I am allergic to penicillin.|Which antibiotics should I avoid today?",
                "My blood type is O negative.|What is my blood type?",
                "I work as a nurse at the city hospital.|What is my job?",
                "Our beagle is called Rex.|What is the name of my dog?"
            })
    void aTenYearOldFactBeatsYesterdaysSmallTalk(String fact, String question) {
        Memory old = say(fact, 3650);
        Stream.of(
                        "Hi! How are you today?",
                        "I should avoid the traffic, ha.",
                        "What a nice day, my type of weather.",
                        "I spent all morning on the sofa.",
                        "Good job on that, thanks!")
                .forEach(text -> say(text, 1));
        assertThat(search(Query.of(question))).first().isEqualTo(old);
    }

    @Test
    void anAnswerIsFoundThroughItsQuestion() {
        say("The printer is out of toner.", 9);
        say("What is the name of your cat?", 3);
        Memory answer = say("Biscuit.", 3);
        assertThat(search(Query.of("the cat's name").withLimit(2))).contains(answer);
    }

    @Test
    void aDateOrASpeakerInTheQueryDecides() {
        Draft dinner = Draft.turn("user", "We had dinner at a Thai place.")
                .withScope(scope)
                .withSpeaker("Ines");
        Memory march = TestVaults.store(vault, dinner.withCreatedAt(Instant.parse("2021-03-09T19:00:00Z")));
        Memory later = TestVaults.store(vault, dinner.withSpeaker("Omar").withText("We had dinner at a Greek place."));
        assertThat(search(Query.of("Where was dinner in March 2021?"))).first().isEqualTo(march);
        assertThat(search(Query.of("Where did Ines have dinner?"))).first().isEqualTo(march);
        assertThat(search(Query.of("Where did Omar have dinner?"))).first().isEqualTo(later);
    }

    @Test
    void dropsRepeatsButNotWhatDiffersInANumberOrANegation() {
        Stream.of(
                        "The door code is 4417.",
                        "the door code is 4417!",
                        "The door code is 4418.",
                        "The door code is not 4417.")
                .forEach(text -> say(text, 2));
        assertThat(search(Query.of("door code"))).hasSize(3);
    }

    @Test
    void aChangeHoldsInAnotherOpenVaultFromItsNextCall() {
        try (Vault other = TestVaults.open(folder)) {
            Query query = Query.of("locker");
            say("Lunch is at noon.", 5);
            assertThat(other.recall().search(scope, query)).noneMatch(Hit::relevant);
            Memory memory = say("My locker is number 12.", 1);
            assertThat(other.recall().search(scope, query).get(0).factors().get("keywords"))
                    .isPositive();
            TestVaults.change(vault, memory, state -> state.withQuarantined(true));
            assertThat(other.recall().search(scope, query))
                    .extracting(Hit::memory)
                    .extracting(Memory::id)
                    .doesNotContain(memory.id());
            TestVaults.change(vault, memory, state -> state.withQuarantined(false));
            assertThat(other.recall().search(scope, query).get(0).memory()).isEqualTo(memory);
        }
    }

    @Test
    void theArchiveIsSearchedOnlyOnDemand() {
        Memory cold = say("My passport expires in May.", 30);
        TestVaults.change(vault, cold, state -> state.withLifecycle(Status.ARCHIVED));
        assertThat(search(Query.of("passport"))).extracting(Memory::id).containsExactly(cold.id());
        Memory warm = say("The passport office opens at nine.", 1);
        assertThat(search(Query.of("passport"))).containsExactly(warm);
        assertThat(search(Query.of("passport").withArchived(true))).hasSize(2);
    }

    @Test
    void aQueryAsOfAnEarlierDateGivesTheEarlierFact() {
        say("I live in Seattle.", 400);
        say("I moved from Seattle to Berlin.", 100);
        vault.lifecycle().consolidate(Progress.NONE);
        Query where = Query.of("Where do I live?").withKind(Kinds.FACT);
        assertThat(search(where).get(0).text()).contains("Berlin");
        assertThat(search(where.withAsOf(Instant.now().minus(Duration.ofDays(200)))))
                .singleElement()
                .extracting(Memory::text)
                .asString()
                .contains("Seattle");
    }

    @Test
    void theEndOfALongTextIsFoundAndQuoted() {
        say("Minutes were taken as usual by the clerk. ".repeat(45) + "The zebra escaped from its enclosure.", 1);
        Hit hit = vault.recall()
                .search(scope, Query.of("Which animal got out of the zoo?"))
                .get(0);
        assertThat(hit.passage()).contains("zebra").hasSizeLessThan(700);
        assertThat(hit.factors().values().stream()
                        .mapToDouble(Double::doubleValue)
                        .sum())
                .isCloseTo(hit.score(), Offset.offset(1e-9));
    }

    @Test
    void onlyServingCountsAsAUse() {
        Memory memory = say("The spare key is under the pot.", 1);
        Query query = Query.of("spare key");
        vault.recall().search(scope, query);
        vault.recall().explain(scope, ContextRequest.of("spare key")).context();
        assertThat(vault.recall().servings(memory.id())).isEmpty();
        assertThat(vault.provider(scope.withAgent("helper"))
                        .recall(query)
                        .get(0)
                        .factors())
                .containsEntry("frequency", 0.0);
        assertThat(vault.recall().servings(memory.id()))
                .extracting(Serving::agent)
                .containsExactly("helper");
        assertThat(vault.recall().search(scope, query).get(0).factors().get("frequency"))
                .isPositive();
    }

    @Test
    void importanceFollowsTheRuleUnlessItIsGiven() {
        assertThat(say("ok, thanks!", 1).importance()).isEqualTo(1);
        assertThat(say("The bus was late.", 1).importance()).isEqualTo(4);
        assertThat(say("I am allergic to nuts.", 1).importance()).isEqualTo(9);
        assertThat(TestVaults.store(vault, Draft.note("ok").withScope(scope).withImportance(7))
                        .importance())
                .isEqualTo(7);
    }

    private Memory say(String text, int daysAgo) {
        return TestVaults.store(
                vault,
                Draft.turn("user", text)
                        .withScope(scope)
                        .withCreatedAt(Instant.now().minus(Duration.ofDays(daysAgo))));
    }

    private List<Memory> search(Query query) {
        return vault.recall().search(scope, query).stream().map(Hit::memory).toList();
    }
}
