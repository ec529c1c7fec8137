package dev.memwarden.app.documents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.Right;
import dev.memwarden.engine.text.Texts;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestWordsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Datenlöschung                        | erasure
            Droit à l'effacement                 | erasure
            Right to be forgotten (Art. 17)      | erasure
            Art. 15                              | access
            Auskunft und Löschung                | access erasure
            DSAR + deletion                      | access erasure
            Request to know                      | access
            Do Not Sell or Share                 | objection
            opt_out                              | objection
            Widerspruch                          | objection
            Datenübertragbarkeit                 | portability
            please don't delete, access only     | access
            keine Löschung, nur Auskunft         | access
            Löschung nicht gewünscht; Berichtigung | rectification
            restrict instead of deleting         | restriction
            not access but erasure               | erasure
            pas d'effacement, accès seulement    | access
            """)
    void readsTheRightsThatAreAskedFor(String cell, String rights) {
        assertThat(RequestWords.rights(cell)).map(Texts::word).containsExactly(rights.split(" "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "dance",
                "do not delete",
                "access or erasure?",
                "access to deleted data",
                "erasure (withdrawn)",
                "no restriction, erasure"
            })
    void refusesWhatIsUnclear(String cell) {
        assertThatThrownBy(() -> RequestWords.rights(cell)).isInstanceOf(VaultException.class);
    }

    @Test
    void anErasureThatIsRuledOutIsNeverEntered() {
        Random random = new Random(20);
        List<String> denials =
                List.of("do not delete", "no erasure", "nicht löschen", "sans suppression", "don’t erase");
        List<String> others = List.of("access", "Auskunft", "correct my address", "export", "access only", "thanks");
        List<String> joints = List.of(", ", " - ", " and ", "; ", " / ", " ");
        int entered = 0;
        for (int round = 0; round < 500; round++) {
            String denial = denials.get(random.nextInt(denials.size()));
            String other = others.get(random.nextInt(others.size()));
            String joint = joints.get(random.nextInt(joints.size()));
            String cell = random.nextBoolean() ? denial + joint + other : other + joint + denial;
            try {
                assertThat(RequestWords.rights(cell)).as(cell).doesNotContain(Right.ERASURE);
                entered++;
            } catch (VaultException refused) {
                assertThat(refused.reason()).isEqualTo(VaultException.Reason.BAD_INPUT);
            }
        }
        assertThat(entered).isGreaterThan(300);
    }

    @ParameterizedTest
    @CsvSource({"UK, UK_GDPR", "uk_gdpr, UK_GDPR", "DS-GVO, GDPR", "revDSG, FADP", "CPRA, CCPA", "Brasil (LGPD), LGPD"})
    void readsTheLaw(String cell, Law law) {
        assertThat(RequestWords.law(cell)).isEqualTo(law);
    }
}
