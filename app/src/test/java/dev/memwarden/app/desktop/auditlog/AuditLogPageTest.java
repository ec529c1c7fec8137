package dev.memwarden.app.desktop.auditlog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.testing.WindowTest;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AuditLogPageTest extends WindowTest {
    private Vault vault;

    @BeforeEach
    void openOnAShortLog() {
        vault = TestVaults.open(scratch.resolve("vault"));
        Memory memory = TestVaults.say(vault, "ines", "I take my coffee black.");
        vault.memories().edit().pin(List.of(memory.id()), true, "=asked for it");
        open(vault);
        go(PageId.AUDIT_LOG);
    }

    @Test
    void filtersAndExportsWhatIsFiltered() {
        assertThat(shown()).contains("Memory stored", "Memory pinned").doesNotContain("coffee", "ines");
        choose("Action", "Memory pinned");
        Path file = scratch.resolve("log.csv");
        answerFileDialog(file);
        click("Export CSV");

        assertThat(file).content().hasLineCount(2).contains("Memory pinned", "\"'=asked for it\"");
    }

    @Test
    void verifyingTellsAnIntactChainFromAnAlteredOne() {
        click("Verify the chain");
        assertThat(shown()).contains("The chain is intact");

        TestVaults.services(vault)
                .db()
                .run(sql -> sql.update("UPDATE audit SET action = 'memory.unpin' WHERE action = 'memory.pin'"));
        click("Verify the chain");
        assertThat(shown()).contains("The chain is broken").doesNotContain("is intact");
        assertFinished();
    }
}
