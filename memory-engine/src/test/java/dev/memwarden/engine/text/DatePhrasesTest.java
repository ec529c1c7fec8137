package dev.memwarden.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatePhrasesTest {
    private static final Instant WEDNESDAY = Instant.parse("2026-03-11T09:30:00Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yesterday | on 10 March 2026
            last week | between 2 March 2026 and 8 March 2026
            last weekend | between 7 March 2026 and 8 March 2026
            Last Friday | on 6 March 2026
            last Wednesday | on 4 March 2026
            two months ago | in January 2026
            10 years ago | in 2016
            next month | in April 2026
            last summer | between 1 June 2025 and 31 August 2025
            in May | in May 2025
            in May 2023 | in May 2023
            on 7th of May, 2023 | on 7 May 2023
            May 7, 2023 | on 7 May 2023
            2024-02-29 | on 29 February 2024
            since 2019 | in 2019
            """)
    void resolvesAgainstTheDayItWasSaid(String phrase, String expected) {
        assertThat(DatePhrases.find("It was " + phrase + ".", WEDNESDAY))
                .extracting(mention -> mention.range().inWords())
                .containsExactly(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"You may go", "2023-02-30", "31 April 2023", "room 2019", "we sat on sun loungers"})
    void findsNoDateWhereThereIsNone(String text) {
        assertThat(DatePhrases.find(text, WEDNESDAY)).isEmpty();
    }
}
