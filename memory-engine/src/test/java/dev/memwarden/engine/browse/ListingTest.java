package dev.memwarden.engine.browse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryOrder.Column;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListingTest {
    @TempDir
    Path folder;

    @Test
    void pagesFollowEveryOrderAndANewMemoryShowsAfterARecount() {
        try (Vault vault = TestVaults.open(folder)) {
            List.of("Pears keep well.", "apples do not.", "Quinces need sugar.")
                    .forEach(text -> TestVaults.say(vault, "ines", text));
            for (Column column : Column.values()) {
                MemoryOrder order = new MemoryOrder(column, true);
                assertThat(vault.memories().listing(MemoryFilter.ALL, order).page(1, 5))
                        .hasSize(2)
                        .isEqualTo(vault.memories().page(MemoryFilter.ALL, order, 1, 5));
            }
            Listing byText = vault.memories().listing(MemoryFilter.ALL, new MemoryOrder(Column.TEXT, false));
            assertThat(byText.recount()).isEqualTo(3);

            TestVaults.say(vault, "ines", "Almonds flower first.");
            assertThat(byText.page(0, 1)).extracting(Memory::text).containsExactly("apples do not.");
            assertThat(byText.recount()).isEqualTo(4);
            assertThat(byText.page(0, 1)).extracting(Memory::text).containsExactly("Almonds flower first.");
            assertThat(byText.page(9, 5)).isEmpty();
        }
    }
}
