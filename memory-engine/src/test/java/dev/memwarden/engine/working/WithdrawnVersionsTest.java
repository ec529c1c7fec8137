package dev.memwarden.engine.working;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.TestClock;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WithdrawnVersionsTest {
    @Test
    void deletingOrRestrictingTheCurrentVersionWithholdsTheOlderOnes(@TempDir Path folder) {
        TestClock clock = new TestClock("2026-01-01T00:00:00Z");
        try (Vault vault = TestVaults.open(folder, TestVaults.options().withClock(clock))) {
            MemoryProvider agent = vault.provider(Scope.ofUser("u1"));
            String old = agent.remember("The gate code is 1234.")
                    .written()
                    .orElseThrow()
                    .id();
            clock.advance(Duration.ofDays(30));
            List<String> current = List.of(agent.update(old, "The gate code is 5678.")
                    .written()
                    .orElseThrow()
                    .id());
            Query past = Query.of("gate code").withAsOf(Instant.parse("2026-01-15T00:00:00Z"));
            Supplier<List<Object>> served =
                    () -> Stream.of(agent.get(old).stream().toList(), agent.history(old), agent.recall(past))
                            .<Object>flatMap(List::stream)
                            .toList();

            vault.memories().edit().delete(current, "Not to be kept");
            assertThat(served.get()).isEmpty();

            vault.memories().edit().undelete(current, "Deleted in error");
            assertThat(served.get()).hasSize(4);

            vault.memories().edit().restrict(current, true, "Disputed");
            assertThat(served.get()).isEmpty();
        }
    }
}
