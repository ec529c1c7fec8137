package dev.memwarden.engine.browse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter.Facet;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedFiltersTest {
    @Test
    void aFilterThatNamesSomeoneGoesWithTheirErasure(@TempDir Path folder) {
        MemoryFilter harmless = TrustBand.LOW.narrow(MemoryFilter.ALL);
        try (Vault vault = TestVaults.open(folder)) {
            TestVaults.say(vault, "tom", "Call Odalys Brennerhof back.");
            SavedFilters saved = vault.memories().savedFilters();
            saved.save("Doubtful", harmless);
            saved.save("Complaints", harmless.with(Facet.WORDS, "odalys brennerhof"));

            vault.privacy()
                    .erasures()
                    .erase(
                            Order.of(vault.privacy().find(Subject.named("Odalys Brennerhof"), Progress.NONE)),
                            Progress.NONE);

            assertThat(saved.all()).isEqualTo(Map.of("Doubtful", harmless));
        }
    }

    @Test
    void searchingForAnIdFindsThatMemoryEvenAsAReportWrapsIt(@TempDir Path folder) {
        try (Vault vault = TestVaults.open(folder)) {
            TestVaults.say(vault, "tom", "The printer is out of toner.");
            String id = TestVaults.say(vault, "tom", "The kettle is new.").id();

            MemoryFilter search = MemoryFilter.ALL.with(Facet.WORDS, id.substring(0, 11) + " " + id.substring(11));

            assertThat(vault.memories().ids(search)).containsExactly(id);
        }
    }
}
