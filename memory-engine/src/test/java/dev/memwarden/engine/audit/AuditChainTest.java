package dev.memwarden.engine.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.wiring.Services;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditChainTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            UPDATE audit SET actor = 'ab' WHERE number = 2 | entry 2 was changed
            UPDATE audit SET at = at + 1 WHERE number = 1  | entry 1 was changed
            DELETE FROM audit WHERE number = 2             | entries 2 to 2 are missing
            UPDATE audit_note SET text = 'Another reason'  | reason given
            """)
    void anEditShows(String edit, String expected) {
        try (Vault vault = TestVaults.open(folder)) {
            Memory memory = TestVaults.say(vault, "u", "The kiln is hot.");
            vault.memories().edit().pin(List.of(memory.id()), true, "Safety");
            assertThat(vault.audit().verify(Progress.NONE)).isEmpty();

            TestVaults.services(vault).db().run(sql -> sql.script(edit));

            assertThat(vault.audit().verify(Progress.NONE))
                    .singleElement()
                    .asString()
                    .contains(expected);
        }
    }

    @Test
    void theChainRefusesTextThatCouldNameSomeone() {
        try (Vault vault = TestVaults.open(folder)) {
            Services engine = TestVaults.services(vault);

            assertThatThrownBy(() ->
                            engine.db().run(sql -> engine.audit().append(sql, "test.run", "", Map.of("user", "maren"))))
                    .isInstanceOf(IllegalArgumentException.class);
        }
    }
}
