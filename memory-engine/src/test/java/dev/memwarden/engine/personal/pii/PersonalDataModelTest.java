package dev.memwarden.engine.personal.pii;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.memwarden.engine.text.BundledText;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledIf(
        value = "dev.memwarden.engine.models.Encoder#isInstalled",
        disabledReason = "The build could not get Granite")
class PersonalDataModelTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Passenger: FENWORTHY, ROSALIND                      | FENWORTHY, ROSALIND
            😀 That was Marguerite Oyelaran's idea              | Marguerite Oyelaran
            Die Mahnung an Gundula Pfefferkorn liegt im Ordner. | Gundula Pfefferkorn
            Вчера договор подписал Аркадий Незванов.            | Аркадий Незванов
            这份报告是陆雨桐写的。                              | 陆雨桐
            """)
    void findsAWholeNameInAnyScript(String text, String name) {
        assertThat(PiiFinder.find(text))
                .extracting(PiiSpan::type, span -> span.in(text))
                .containsExactly(tuple(PiiType.PERSON, name));
    }

    @ParameterizedTest
    @CsvSource({"English, 1", "German, 2", "French, 3", "Spanish, 4", "Polish, 5", "Dutch, 6"})
    void findsMostKindsInEachLanguageAndLeavesMereTalkAlone(String language, int column) {
        List<String[]> rows = BundledText.read(getClass(), "six-languages.txt")
                .lines()
                .skip(1)
                .map(line -> line.split("\\|"))
                .toList();
        List<String> missed = rows.stream()
                .filter(row -> !row[0].equals("NONE") && !kinds(row[column]).contains(row[0]))
                .map(row -> row[column])
                .toList();
        List<String> mistaken = rows.stream()
                .filter(row -> row[0].equals("NONE") && !kinds(row[column]).isEmpty())
                .map(row -> row[column])
                .toList();

        // The manual gives today's counts. These bounds catch a model that has lost a language.
        assertThat(missed).as("missed in " + language).hasSizeLessThanOrEqualTo(3);
        assertThat(mistaken).as("mistaken in " + language).hasSizeLessThanOrEqualTo(2);
    }

    @Test
    void masksANameFarIntoALongText() {
        String filler = "The build passed and the release notes are ready. ".repeat(30);

        assertThat(PiiFinder.mask(filler + "Please thank Ottilie Brandvold. " + filler, Set.of(PiiType.PERSON)))
                .isEqualTo(filler + "Please thank [PERSON]. " + filler);
    }

    @Test
    void spansAreInOrderAndSplitNoCharacter() {
        List<String> parts = List.of(
                "Anna Berg",
                " ",
                "\n",
                "'s",
                "😀",
                "𠮷田",
                "e\u0301",
                "\uD83D",
                "a@example.org",
                "12 Elm Road",
                ", ",
                "王",
                "\u200B",
                "has asthma",
                "+44 20 7946 0958");
        Random random = new Random(19);
        for (int round = 0; round < 60; round++) {
            String text = random.ints(random.nextInt(9), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(Collectors.joining());
            int end = 0;
            for (PiiSpan span : PiiFinder.find(text)) {
                assertThat(span.start()).as(text).isBetween(end, span.end() - 1);
                end = span.end();
                assertThat(Character.isLowSurrogate(text.charAt(span.start())))
                        .as(text)
                        .isFalse();
                assertThat(Character.isHighSurrogate(text.charAt(end - 1)))
                        .as(text)
                        .isFalse();
            }
        }
    }

    private static List<String> kinds(String text) {
        return PiiFinder.find(text).stream().map(span -> span.type().name()).toList();
    }
}
