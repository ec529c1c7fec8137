package dev.memwarden.engine.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.text.DateRange;
import java.time.Instant;
import java.time.LocalDate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RuleExtractorTest {
    private static final Instant WEDNESDAY = Instant.parse("2026-03-11T09:30:00Z");
    private final Extractor extractor = new RuleExtractor();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            I moved from Seattle to Berlin. | I lives_in Berlin; I lives_in Seattle ENDED
            I moved to Berlin from Seattle last week. | I lives_in Berlin; I lives_in Seattle ENDED
            Last week I moved from Seattle to Berlin. | I lives_in Berlin; I lives_in Seattle ENDED
            I moved last week to Berlin. | I lives_in Berlin
            We've just relocated to São Paulo! | I lives_in São Paulo
            i live in new york | I lives_in new york
            I live in Berlin now. | I lives_in Berlin
            I have lived in Porto since 2019. | I lives_in Porto
            I used to live in Rome, but now I live in Oslo. | I lives_in Rome ENDED; I lives_in Oslo
            I live in Lyon and work at Acme Robotics. | I lives_in Lyon; I works_at Acme Robotics
            I live in Graz, what's the weather like there? | I lives_in Graz
            I don't live in Paris, I live in Lyon. | I lives_in Lyon
            I work as a nurse at Elm Clinic. | I works_at Elm Clinic; I works_as nurse
            I'm a software engineer at Initech. | I works_at Initech; I works_as software engineer
            I joined Globex last month. | I works_at Globex
            I left Acme and joined Globex. | I works_at Globex
            I started a new job at Globex. | I works_at Globex
            Hi, I'm Noor Haddad. | I name Noor Haddad
            My name is Tomás and I'm 34 years old. | I name Tomás; I age 34
            My sister Anna lives in Paris. | I sister Anna; Anna lives_in Paris
            My brother moved to Oslo. | my brother lives_in Oslo
            Anna is my manager. She works at Initech. | I manager Anna; Anna works_at Initech
            Priya Nair works at Globex. | Priya Nair works_at Globex
            Globex is based in Zurich. | Globex based_in Zurich
            I have a dog named Biscuit. | I dog Biscuit
            I have two cats. | I has two cats
            I'm allergic to peanuts and shellfish. | I allergic_to peanuts; I allergic_to shellfish
            I am vegetarian. | I diet vegetarian
            I love hiking, jazz and Thai food. | I likes hiking; I likes jazz; I likes Thai food
            I hate cilantro. | I dislikes cilantro
            I used to work at Acme, now I'm at Globex. | I works_at Acme ENDED; I works_at Globex
            I work remotely for Initech. | I works_at Initech
            My home is in Dublin. | I lives_in Dublin
            I was living in Leeds until March. | I lives_in Leeds ENDED
            I take 20 mg of lisinopril daily. | I takes 20 mg of lisinopril
            I prefer tabs over spaces. | I prefers tabs over spaces
            Please remember that I prefer short answers. | I prefers short answers
            My favorite color is green. | I favourite_colour green
            My email is noor@example.org. | I email noor@example.org
            My birthday is on 4 May. | I birthday 4 May
            I switched from Vim to Emacs. | I uses Emacs; I uses Vim ENDED
            I speak German and French. | I speaks German; I speaks French
            The user moved to Lisbon. | The user lives_in Lisbon
            Yesterday I went to a pottery class with Mia. | I went_to a pottery class with Mia
            I just moved from Seattle, WA to Berlin, Germany. | I lives_in Berlin; I lives_in Seattle ENDED
            I moved to berlin | I lives_in berlin
            We moved from Jira to Linear. | I uses Linear; I uses Jira ENDED
            As I said, I live in 東京. | I lives_in 東京
            I like coffee without sugar. | I likes coffee without sugar
            I prefer meetings at 9am. | I prefers meetings at 9am
            My budget is 500 euros. | I budget 500 euros
            My dog is called Rex and he loves carrots. | I dog Rex; Rex likes carrots
            I read "The Salt Road" last month. | I read "The Salt Road"
            """)
    void readsEverydayStatements(String text, String expected) {
        assertThat(facts(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "I don't live in Paris.",
                "I do not like coffee.",
                "I never lived in Rome.",
                "I no longer work at Acme.",
                "I'm not allergic to peanuts.",
                "I didn't move to Berlin.",
                "I haven't moved to Berlin yet.",
                "My name is not Bob.",
                "Anna is not my sister.",
                "It's not true that I live in Oslo.",
                "Do I live in Paris?",
                "do i live in paris",
                "I live in Paris?",
                "I live in Paris, don't I?",
                "Should I move to Berlin?",
                "If I moved to Tokyo, I would learn Japanese.",
                "Imagine I live in Madrid.",
                "Suppose my sister Anna lives in Rome.",
                "I wish I lived in Lisbon.",
                "I might move to Oslo.",
                "I'm thinking of moving to Oslo.",
                "I would love a dog.",
                "I'd like a coffee.",
                "I want to move to Oslo and work at Acme.",
                "I start at Globex next month.",
                "Tom said \"I live in Madrid\".",
                "She said: I live in Madrid and I love jazz.",
                "“I moved to Rome. I love pasta.” That was her line.",
                "He told me 'I work at Acme'.",
                "I live in Madrid, she said.",
                "Her mail reads:\nI live in Madrid.",
                "> I live in Madrid",
                "```\nI live in Madrid\n```",
                "Write a story where I live in Paris.",
                "Standup moved to Monday.",
                "I work at night.",
                "I'm Sorry.",
                "I enjoy curling up with a book.",
                "I love it!",
                "I love how you did that.",
                "I like your idea.",
                "Sounds like a plan.",
                "I live in fear of Mondays."
            })
    void findsNoFactInWhatIsNotAsserted(String text) {
        assertThat(facts(text)).isEmpty();
    }

    @Test
    void resolvesLastWeekAgainstTheTurnsOwnDate() {
        assertThat(extractor.extract("I moved to Berlin last week.", WEDNESDAY))
                .extracting(Claim::when)
                .containsExactly(DateRange.of(LocalDate.of(2026, 3, 2), LocalDate.of(2026, 3, 9)));
    }

    @Test
    void aDenialIsKeptSoThatItCanEndAFact() {
        assertThat(extractor.extract("I don't work at Acme anymore.", WEDNESDAY))
                .containsExactly(Claim.of("I", "works_at", "Acme").withStance(Claim.Stance.DENIED));
    }

    @ParameterizedTest
    @ValueSource(strings = {"I love ", "\"", "'A ", "My Aa ", "a, ", " "})
    void survivesAMegabyteOfRepetition(String unit) {
        assertThat(extractor.extract(unit.repeat(1_000_000 / unit.length()), WEDNESDAY))
                .isEmpty();
    }

    private String facts(String text) {
        return extractor.extract(text, WEDNESDAY).stream()
                .filter(claim -> claim.stance() != Claim.Stance.DENIED)
                .map(claim -> claim.subject() + " " + claim.relation() + " " + claim.object()
                        + (claim.stance() == Claim.Stance.ENDED ? " ENDED" : ""))
                .collect(Collectors.joining("; "));
    }
}
