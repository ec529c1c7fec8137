package dev.memwarden.app.cli.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.cli.CliRun;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RecallCliTest {
    private static Path vault;

    @BeforeAll
    static void fill(@TempDir Path folder) {
        vault = folder.resolve("vault");
        try (Vault open = TestVaults.open(vault)) {
            TestVaults.say(open, "ines", "My bicycle is green.");
            TestVaults.say(open, "7", "My bicycle was stolen.");
            TestVaults.say(open, "omar", "The API runs on port 8080. We deploy on Tuesdays.");
            TestVaults.say(open, "omar", "The API port is 9443 now.");
        }
    }

    @Test
    void recallsInsideTheScopeAlone() {
        JsonNode hits = CliRun.on(vault, "recall", "bike", "--user", "ines", "--json")
                .exited(0)
                .json()
                .path("hits");
        assertThat(hits).hasSize(1);
        assertThat(hits.path(0).path("score").asDouble()).isPositive();
        assertThat(CliRun.on(vault, "recall", "bike", "--json").exited(0).json().path("hits"))
                .isEmpty();
        assertThat(CliRun.on(vault, "recall", "-bicycle", "--user", "ines", "--explain")
                        .exited(0)
                        .out())
                .contains("green", "MEANING");
        assertThat(CliRun.on(vault, "recall", "", "--user", "ines", "--json")
                        .exited(0)
                        .json()
                        .path("hits"))
                .isEmpty();
        CliRun.on(vault, "recall").exited(2);
        CliRun.on(vault, "recall", "bike", "--limt", "3").exited(2);
    }

    @Test
    void aHitNamesThePartOfItThatHasEnded() {
        JsonNode hits = CliRun.on(vault, "recall", "API port", "--user", "omar", "--json")
                .exited(0)
                .json()
                .path("hits");

        assertThat(hits.valueStream().flatMap(hit -> hit.path("ended").valueStream()))
                .extracting(part -> part.path("text").asString())
                .containsExactly("The API runs on port 8080.");
    }

    @Test
    void answersStayInStepWithTheQueriesPastABadLine() {
        String lines = "{\"query\": \"bike\", \"user\": 7}\n{broken\n{\"query\": \"bike\", \"user\": \"ines\"}\n";
        CliRun run = CliRun.with(CliRun.environment(vault), lines, "recall", "--queries", "-", "--json")
                .exited(3);
        assertThat(run.jsonLines())
                .extracting(line -> line.at("/hits/0/user").asString(""))
                .containsExactly("7", "", "ines");
        assertThat(run.err()).contains("line 2");
    }

    @Test
    void contextIsEmptyWhenNothingIsRelevant() {
        assertThat(CliRun.on(vault, "context", "my bicycle", "--user", "ines", "--json")
                        .exited(0)
                        .json()
                        .path("memories"))
                .hasSize(1);
        assertThat(CliRun.on(vault, "context", "tax law", "--user", "ines", "--json")
                        .exited(0)
                        .out())
                .isEqualTo("{\"text\":\"\",\"tokens\":0,\"memories\":[]}\n");
    }
}
