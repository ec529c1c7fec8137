package dev.memwarden.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldingTest {
    @ParameterizedTest
    @CsvSource({
        "Straße,strasse", "STRAẞE,strasse", "Łódź,lodz", "Cafe\u0301,cafe", "İstanbul,istanbul", "ＡＢＣ,abc",
        "ΟΔΌΣ,οδοσ", "ﬁn,fin", "東京,東京", "서울,서울", "Søren,soren", "a\u200Bb,ab"
    })
    void foldsCaseAccentsAndWidth(String text, String folded) {
        assertThat(Folding.fold(text)).isEqualTo(folded);
    }
}
