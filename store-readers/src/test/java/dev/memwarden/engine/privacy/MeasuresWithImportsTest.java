package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.rights.Measures;
import dev.memwarden.engine.privacy.rights.Measures.Kind;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class MeasuresWithImportsTest extends PrivacyFixture {

    @Test
    void laterMentionsAreCoveredInAnyAccountByAnyWayOfWriting() throws IOException {
        say("acct-77f1", "I like oolong");
        String restriction = place(Kind.RESTRICTION, MAELLE);
        place(Kind.HOLD, MAELLE);
        reopen();
        MemoryProvider tom = vault.provider(Scope.ofUser("tom"));
        Memory other = tom.remember("Ola Berg plays the oboe").written().orElseThrow();
        Memory updated = tom.remember("Somebody plays the harp").written().orElseThrow();

        tom.update(updated.id(), "MAELLE GRUENWALDER plays the harp");
        tom.onTurnComplete("Does M. Grünwalder play the harp?", "Ring +44 7700 900123 about the harp.");
        tom.remember(Draft.note("Harp lessons").withMetadata("pupil", "mg@example.org"));
        tom.blocks().put("people", "acct-77f1 tunes the harp", 500);
        vault.memories().edit().add(Draft.note("Grünwalder, Maëlle: harp").withScope(tom.scope()), "Told at the desk");
        Path file = Files.writeString(
                scratch.resolve("later.jsonl"),
                "{\"id\":\"1\",\"user_id\":\"tom\",\"content\":\"Maëlle Grünwalder's harp is new\"}\n");
        vault.sources().importFrom(file, ImportOptions.defaults(), Progress.NONE);

        assertThat(tom.injectContext("Who plays the harp or the oboe?").text())
                .contains("oboe")
                .doesNotContainIgnoringCase("harp");
        assertThat(privacy.measures().list())
                .extracting(Measures.Measure::memories)
                .containsExactly(8L, 8L);
        assertThat(reload(other).state().held()).isFalse();
        privacy.measures().release(restriction, "Settled");
        assertThat(tom.recall(Query.of("harp").withLimit(20))).hasSize(7);
        assertThat(say("tom", "Maëlle Grünwalder sings").state()).matches(state -> state.held() && !state.restricted());
    }

    private String place(Kind kind, Subject subject) {
        return privacy.measures()
                .place(kind, Measures.Cover.of(privacy.find(subject, Progress.NONE)), "Disputed", null)
                .id();
    }

    private Memory reload(Memory memory) {
        return TestVaults.reload(vault, memory);
    }
}
