package dev.memwarden.engine.corrections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.text.BundledText;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** By wording alone: the embedder is taken to have no opinion. */
class ComparisonTest {
    private static final List<String[]> PAIRS = BundledText.read(ComparisonTest.class, "pairs.txt")
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split(" \\| ", 0))
            .toList();

    @Test
    void aCorrectionEndsWhatItReplaces() {
        assertThat(misread("ends")).isEmpty();
    }

    @Test
    void newsOfSomethingElseEndsNothing() {
        assertThat(misread("stays")).isEmpty();
    }

    @Test
    void aSentenceIsSplitWhereItTurnsToAnotherThing() {
        assertThat(
                        Clauses.of(
                                "We use Postgres 14 and deploy on Fridays. I live in Ghent and work at Acme. For staging, ask Ana, Bo and Cy."))
                .extracting(Clause::text)
                .containsExactly(
                        "We use Postgres 14",
                        "and deploy on Fridays.",
                        "I live in Ghent",
                        "and work at Acme.",
                        "For staging, ask Ana, Bo and Cy.");
    }

    @Test
    void clausesLieInTheirTextAndNoTextEndsItself() {
        List<String> words = Stream.concat(
                        PAIRS.stream().flatMap(pair -> Stream.of(pair[2].split(" "))),
                        Stream.of("\n", "```", "`", "'", "’s", "-", "İ", "🙂", "東京", ",", ";", "$", "n't"))
                .toList();
        Random random = new Random(21);
        for (int round = 0; round < 300; round++) {
            String text = random.ints(1 + random.nextInt(25), 0, words.size())
                    .mapToObj(words::get)
                    .collect(Collectors.joining(random.nextInt(5) == 0 ? "" : " "));
            int reached = 0;
            for (Clause clause : Clauses.of(text)) {
                assertThat(clause.start()).as(text).isGreaterThanOrEqualTo(reached);
                assertThat(text.replace('’', '\'').substring(clause.start(), clause.end()))
                        .isEqualTo(clause.text());
                assertThat(Comparison.of(clause, clause, () -> 1).ends())
                        .as(text)
                        .isFalse();
                reached = clause.end();
            }
        }
    }

    private static List<String> misread(String label) {
        return PAIRS.stream()
                .filter(pair -> pair[0].equals(label) && ends(pair[1], pair[2]) != label.equals("ends"))
                .map(pair -> pair[1] + " | " + pair[2])
                .toList();
    }

    private static boolean ends(String earlier, String later) {
        return Clauses.of(earlier).stream()
                .anyMatch(old -> Clauses.of(later).stream()
                        .anyMatch(change -> Comparison.of(old, change, () -> 0).ends()));
    }
}
