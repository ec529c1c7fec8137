package dev.memwarden.engine.personal.subject;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PortionTest {
    private static final SubjectMatcher MATCHER = new SubjectMatcher(Subject.named("Ylva Tornqvist"));

    /** The at sign stands for her name, and the tilde for a line end. */
    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '`', textBlock = """
            @ (flat 4, Mill Lane, no. 5512) has gout. I keep bees and I am vegan. → [erased]. I keep bees and I am vegan.
            Bonus: Emeka Obuya 200, @ 350, Lucia Ferrand 120. → Bonus: Emeka Obuya 200, [erased], Lucia Ferrand 120.
            After the operation, @ rested. She is better. Emeka Obuya is away. He has flu. → [erased]. Emeka Obuya is away. He has flu.
            @ is off. I think it is gout. Emeka Obuya says she limps. I live in Ghent. → [erased]. I live in Ghent.
            My aunt @ called. My aunt is ill. My flat is cold. → [erased]. My flat is cold.
            @ hat Gicht, Asthma und Schulden. Ich wohne in Graz. → [erased]. Ich wohne in Graz.
            Hi, I'm @. I have gout. → [erased]
            @: I have gout.~Emeka Obuya: I have flu. → Emeka Obuya: I have flu.
            Staff~## @~- gout~### Pay~- 900~## Emeka Obuya~- flu → Staff~## Emeka Obuya~- flu
            - Emeka Obuya~  - flu~- @~  - gout~~  owes 90~- Tidy up → - Emeka Obuya~  - flu~- Tidy up
            **@**~- gout~~**Emeka Obuya**~- flu → ~**Emeka Obuya**~- flu
            Name: @~Ill: gout~Name: Emeka Obuya~Ill: flu → Name: Emeka Obuya~Ill: flu
            |Who|Ill|~|-|-|~|@|gout|~|Ylva Tornquist|flu| → |Who|Ill|~|-|-|~|Ylva Tornquist|flu|
            |Who|Kin|~|-|-|~|Emeka Obuya|@, 555|~|Lucia Ferrand|Bo| → |Who|Kin|~|-|-|~|Emeka Obuya|[erased]|~|Lucia Ferrand|Bo|
            |Day|@|Emeka|~|-|-|-|~|Mon|sick|in| → |Day|[erased]|Emeka|~|-|-|-|~|Mon|[erased]|in|
            @ owes 1,200~She earns 2,000~Emeka Obuya owes 3,000 → Emeka Obuya owes 3,000
            @ has gout. Barnaby Oakhurst has flu. → [erased]. Barnaby Oakhurst has flu.
            @:~- gout~Ngozi Stone: flu → Ngozi Stone: flu
            Name: @~Ill: gout~Barnaby Oakhurst: flu → Barnaby Oakhurst: flu
            Away: @, Barnaby Oakhurst, Ngozi Stone → Away: [erased], Barnaby Oakhurst, Ngozi Stone
            |Who|Kin|~|-|-|~|Barnaby Oakhurst|@| → |Who|Kin|~|-|-|~|Barnaby Oakhurst|[erased]|
            @ has gout. Takes Allopurinol. Severe Hashimoto is suspected. I keep bees. → [erased]. I keep bees.
            @, Leitende Oberärztin, hat Gicht. Ich wohne in Graz. → [erased]. Ich wohne in Graz.
            @ hat Gicht, Morbus Bechterew und Schulden. Ich wohne in Graz. → [erased]. Ich wohne in Graz.
            @ has gout. My son has asthma. My car broke down. → [erased]. My son has asthma. My car broke down.
            I sleep badly because @ has gout. My guess is diabetes too. → I sleep badly because [erased].
            @ owes 900 - I am vegan, by the way → [erased] - I am vegan, by the way
            @ has lupus. I paid for the transplant. I had the same treatment. → [erased]. I had the same treatment.
            <memory a>Tea</memory>~<memory b>@~Has gout~</memory>~End → <memory a>Tea</memory>~End
            Start~&lt;memory b&gt;Has gout~@&lt;/memory&gt;~End → Start~End
            no;who;pay~1;@;900~2;Emeka Obuya;700 → no;who;pay~2;Emeka Obuya;700
            [{"who":"@","ill":{"a":"gout"}},{"who":"Emeka"}] → [[erased],{"who":"Emeka"}]
            """)
    void takesWhatIsTheirsAndLeavesTheRest(String written, String rest) {
        String text = written.replace("@", "Ylva Tornqvist").replace('~', '\n');

        assertThat(Portion.of(text, MATCHER.find(text)).rest(text)).isEqualTo(rest.replace('~', '\n'));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "I have gout.\nYlva Tornqvist",
                "Ylva Tornqvist wrote this.\nI have gout.",
                "Ylva Tornqvist here. I have gout.",
                "Ich bin Ylva Tornqvist. Ich habe Gicht.",
                "From: Emeka Obuya\nTo: Ylva Tornqvist\n\nYour scan is back.",
                "| Field | Value |\n|---|---|\n| Name | Ylva Tornqvist |\n| Ill | gout |"
            })
    void aMessageByOrForThePersonLeavesNothingWorthKeeping(String text) {
        Portion portion = Portion.ofMessage(text, MATCHER.find(text));

        assertThat(portion.leavesOthers() || portion.leavesWriter()).isFalse();
    }

    @Test
    void neverFailsAndNeverLeavesTheName() {
        String[] pieces = {
            "Ylva Tornqvist",
            "Ylva\nTornqvist",
            "Emeka Obuya",
            "\n",
            "\r\n",
            "- ",
            "  ",
            "## ",
            "|",
            "|-|",
            ";",
            ", ",
            ". ",
            ": ",
            "(",
            ")",
            "\"",
            "{\"",
            "[",
            "}",
            "]",
            "\t",
            " and ",
            "I am",
            " she ",
            "Name",
            "\\",
            " "
        };
        Random random = new Random(15);
        for (int round = 0; round < 5000; round++) {
            String text = random.ints(1 + random.nextInt(14), 0, pieces.length)
                    .mapToObj(at -> pieces[at])
                    .collect(Collectors.joining());
            List<Mention> mentions = MATCHER.findCertain(text);

            for (Portion portion : List.of(Portion.of(text, mentions), Portion.ofMessage(text, mentions))) {
                assertThat(mentions)
                        .as(text)
                        .allMatch(name -> portion.covers(name.start()) && portion.covers(name.end() - 1));
                assertThat(portion.rest(text).equals(text)).as(text).isEqualTo(mentions.isEmpty());
            }
        }
    }
}
