package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.testing.TestVaults;
import org.junit.jupiter.api.Test;

class RightsWithImportsTest extends PrivacyFixture {

    @Test
    void aPortableExportImportsAgain() {
        Memory said = say("acct-77f1", "I live in Lisbon.");
        TestVaults.store(vault, Draft.turn("assistant", "Noted.").withScope(said.scope()));
        vault.lifecycle().consolidate(Progress.NONE);

        privacy.disclosures().writePortable(find(), scratch.resolve("mine.jsonl"));

        try (Vault other = TestVaults.open(scratch.resolve("other"))) {
            other.sources().importFrom(scratch.resolve("mine.jsonl"), ImportOptions.defaults(), Progress.NONE);
            assertThat(other.privacy().find(MAELLE, Progress.NONE).matches())
                    .extracting(
                            match -> match.memory().text(),
                            match -> match.memory().scope())
                    .containsExactly(tuple(said.text(), said.scope()));
        }
    }
}
