package dev.memwarden.engine.working;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.browse.MemoryFilter.Facet;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlocksTest {
    private static Vault vault;

    private final Scope scope = Scope.ofUser(UUID.randomUUID().toString()).withAgent("planner");
    private final Blocks planner = vault.provider(scope).blocks();
    private final Blocks writer = vault.provider(scope.withAgent("writer")).blocks();

    @BeforeAll
    static void openVault(@TempDir Path folder) {
        vault = TestVaults.open(folder);
    }

    @AfterAll
    static void closeVault() {
        vault.close();
    }

    @Test
    void aQuarantinedLineLeavesTheLaterVersionsThatKeptIt() {
        planner.append("human", "Has a red bicycle.");
        Memory doubtful = planner.append("human", "Banks in Vaduz.").written().orElseThrow();
        planner.append("human", "Drinks oolong.");
        planner.append("human", "Plays the oboe.");

        TestVaults.change(vault, doubtful, state -> state.withQuarantined(true));
        assertThat(text(planner)).isEqualTo("Has a red bicycle.");

        TestVaults.change(vault, doubtful, state -> state.withQuarantined(false));
        assertThat(vault.provider(scope).list(Kinds.BLOCK)).hasSize(1);
        assertThat(text(planner)).contains("Vaduz", "oboe");

        planner.replace("human", "Banks in Vaduz.\n", "");
        TestVaults.change(vault, doubtful, state -> state.withQuarantined(true));
        assertThat(text(planner)).doesNotContain("Vaduz").contains("bicycle", "oolong", "oboe");
    }

    @Test
    void pressurePagesTheOldestLinesOutToTheArchive() {
        planner.put("human", "Has a red bicycle.\nDrinks oolong.", 40);

        planner.append("human", "Plays the oboe.");

        assertThat(text(planner)).isEqualTo("Drinks oolong.\nPlays the oboe.");
        assertThat(vault.provider(scope).list(Kinds.NOTE))
                .extracting(Memory::text)
                .containsExactly("Has a red bicycle.");
        assertThatThrownBy(() -> planner.append("human", "x".repeat(41))).hasMessageContaining("at most 40");
    }

    @Test
    void replaceNeedsExactlyOneMatch() {
        planner.append("human", "tea and more tea");

        assertThatThrownBy(() -> planner.replace("human", "tea", "coffee")).hasMessageContaining("more than once");
        assertThatThrownBy(() -> planner.replace("human", "milk", "")).hasMessageContaining("does not hold");
        planner.replace("human", "more tea", "toast");
        assertThat(text(planner)).isEqualTo("tea and toast");
    }

    @Test
    void aBlockIsSeenInItsAgentsSessionsAndByNoOneElseUntilShared() {
        Memory block = planner.append("human", "Likes maps.").written().orElseThrow();

        assertThat(vault.provider(scope.withSession("later")).blocks().list()).hasSize(1);
        assertThat(writer.list()).isEmpty();
        assertThat(vault.provider(scope.withAgent("writer")).get(block.id())).isEmpty();
        planner.share("human", "writer", Blocks.Access.READ);
        assertThat(text(writer)).isEqualTo("Likes maps.");
        assertThat(vault.provider(scope.withAgent("writer").withUser("other"))
                        .blocks()
                        .list())
                .isEmpty();
    }

    @Test
    void aReadOnlyBlockCannotBeChangedByAnyPath() {
        planner.append("human", "Likes maps.");
        String id = planner.share("human", "writer", Blocks.Access.READ)
                .written()
                .orElseThrow()
                .id();
        MemoryProvider other = vault.provider(scope.withAgent("writer"));

        assertThatThrownBy(() -> writer.append("human", "Hates maps.")).hasMessageContaining("read-only");
        assertThatThrownBy(() -> writer.share("human", "writer", Blocks.Access.WRITE))
                .hasMessageContaining("read-only");
        assertThatThrownBy(() -> writer.delete("human")).hasMessageContaining("owns");
        assertThatThrownBy(() -> other.update(id, "Hates maps.")).hasMessageContaining("own operations");
        assertThatThrownBy(() -> other.delete(id)).hasMessageContaining("own operations");
    }

    @Test
    void twoAgentsAppendingAtOnceLoseNoLine() {
        planner.append("human", "start");
        planner.share("human", "writer", Blocks.Access.WRITE);

        CompletableFuture<?> other =
                CompletableFuture.runAsync(() -> IntStream.range(0, 8).forEach(i -> writer.append("human", "w" + i)));
        IntStream.range(0, 8).forEach(i -> planner.append("human", "p" + i));
        other.join();

        assertThat(text(planner).lines().distinct()).hasSize(17);
        MemoryFilter active = MemoryFilter.ALL.with(Facet.USER, scope.user()).with(Facet.STATUS, Status.ACTIVE);
        assertThat(vault.memories().count(active)).isEqualTo(1);
    }

    @Test
    void anEditorDoesNotOverwriteWhatWasAppendedMeanwhile() {
        planner.append("human", "Likes maps.");
        Blocks.Block read = planner.get("human").orElseThrow();
        planner.append("human", "Likes kites.");

        assertThatThrownBy(() -> planner.rewrite(read, "Likes globes.", 100)).hasMessageContaining("changed");
    }

    @Test
    void aQuarantinedVersionIsNotServedAndNotBuiltUpon() {
        planner.append("human", "Likes maps.");
        Memory bad =
                planner.append("human", "Owes the cook a fortune.").written().orElseThrow();

        TestVaults.change(vault, bad, state -> state.withQuarantined(true));
        planner.append("human", "Likes kites.");

        assertThat(text(planner)).isEqualTo("Likes maps.\nLikes kites.");
    }

    private static String text(Blocks blocks) {
        return blocks.get("human").orElseThrow().text();
    }
}
