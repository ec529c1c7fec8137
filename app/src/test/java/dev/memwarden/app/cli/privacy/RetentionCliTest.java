package dev.memwarden.app.cli.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.cli.CliRun;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetentionCliTest {
    @TempDir
    Path folder;

    @BeforeEach
    void fill() {
        try (Vault vault = TestVaults.open(folder)) {
            TestVaults.store(
                    vault,
                    Draft.turn("user", "I like oolong")
                            .withScope(Scope.ofUser("ann"))
                            .withCreatedAt(Instant.EPOCH));
            TestVaults.say(vault, "ann", "I like sencha");
        }
    }

    @Test
    void aRuleCanBeDroppedBeforeItRunsAndOtherwiseRunsWithAnyCommand() {
        String rule = run(0, "retention", "add", "--days", "30", "--json")
                .json()
                .at("/rule/id")
                .asString();
        assertThat(run(0, "retention", "apply", "--json").json().path("expired").asInt())
                .isOne();
        run(0, "retention", "remove", rule);
        assertThat(run(0, "list").out()).contains("oolong");

        run(0, "retention", "add", "--days", "30");

        assertThat(run(0, "list").out()).contains("sencha").doesNotContain("oolong");
    }

    @Test
    void slipsAreRefusedOrSaid() {
        assertThat(run(3, "retention", "add", "--days", "30", "--kind", "turns").err())
                .contains("no such kind");
        assertThat(run(0, "retention", "add", "--days", "30", "--user", "anne").err())
                .contains("covers no memory");
        assertThat(run(3, "hold", "add", "--user-id", "anne", "--reason", "Claim")
                        .err())
                .contains("nothing to cover");
        assertThat(run(0, "hold", "add", "--user-id", "ann", "--user-id", "anne", "--reason", "Claim")
                        .err())
                .contains("1 user id");
        run(0, "hold", "add", "--user-id", "anne", "--in-advance", "--reason", "Claim");
    }

    private CliRun run(int status, String... arguments) {
        return CliRun.on(folder, arguments).exited(status);
    }
}
