package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.testing.TestVaults;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RectificationTest extends PrivacyFixture {
    @Test
    void oneRefusedCorrectionLeavesEverythingAsItWas() {
        Memory first = say("acct-77f1", "I live in Zwickelstadt.");
        Memory second = vault.provider(Scope.ofUser("acct-77f1"))
                .remember("Post goes to Zwickelstadt.")
                .written()
                .orElseThrow();
        Map<String, String> texts = new LinkedHashMap<>();
        texts.put(first.id(), "I live in Lisbon.");
        texts.put(second.id(), " ");

        assertThatThrownBy(() -> privacy.rectification().rectify(texts, "She wrote", Progress.NONE));

        assertThat(texts()).containsExactly(first.text(), second.text());
        assertThat(privacy.suppressions().list()).isEmpty();
        rectify("Zwickelstadt", "Lisbon");
        assertThat(pagesOf(vault)).doesNotContain("zwickelstadt");
        assertThat(vault.memories().get(second.id())).isEmpty();
        assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
    }

    @Test
    void aWrongTextThatIsOnlyHistoryGoesToo() {
        Memory wrong = say("acct-77f1", "I live in Zwickelstadt.");
        vault.memories().edit().correct(wrong.id(), "I live in Lisbon.", "She rang");

        rectify("Zwickelstadt", "Lisbon");

        assertThat(texts()).contains("I live in Lisbon.");
        assertThat(pagesOf(vault)).doesNotContain("zwickelstadt");
    }

    @Test
    void aSecondRunChangesNothingAndOnlyWholeWordsAreReplaced() {
        say("acct-77f1", "Call me Mae. Иван знает Иванова.");

        rectify("Mae", "Mae Lin");
        rectify("Mae", "Mae Lin");
        rectify("Иван", "Олег");

        assertThat(texts()).contains("Call me Mae Lin. Олег знает Иванова.");
    }

    @Test
    void theWrongValueGoesFromMetadataToo() {
        Draft record = Draft.note("Asked for a catalogue")
                .withScope(Scope.ofUser("acct-77f1"))
                .withSourceId("7")
                .withMetadata("town", "Zwickelstadt");
        TestVaults.store(vault, record);

        rectify("Zwickelstadt", "Lisbon");
        TestVaults.write(vault, record);

        assertThat(vault.provider(record.scope()).list(Kinds.NOTE))
                .extracting(Memory::metadata)
                .containsExactly(Map.of("town", "Lisbon"));
        assertThat(pagesOf(vault)).doesNotContain("zwickelstadt");
    }

    private void rectify(String wrong, String right) {
        privacy.rectification()
                .rectify(
                        privacy.rectification().replacing(find(), wrong, right),
                        wrong,
                        right,
                        "She wrote",
                        Progress.NONE);
    }
}
