package dev.memwarden.app.cli.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.cli.CliRun;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.Story;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class KnowledgeCommandsTest {
    @TempDir
    Path folder;

    @Test
    void consolidatesQueriesCorrectsAndArchives() {
        String turn;
        try (Vault vault = TestVaults.open(folder.resolve("vault"))) {
            Story story = new Story(vault, Scope.defaults());
            turn = TestVaults.store(
                            vault,
                            story.draft("2026-03-01", "I moved from Seattle to Berln. My sister Anna works at Globex."))
                    .id();
            TestVaults.store(
                    vault,
                    story.draft("2026-04-01", "Anna works at Initech.")
                            .withRole("tool")
                            .withOrigin(Origin.WEB));
            TestVaults.store(vault, story.draft("2026-04-02", "The port is 8080."));
            TestVaults.store(vault, story.draft("2026-04-03", "The port is 9443 now."));
        }
        assertThat(run("consolidate").path("facts").asInt()).isEqualTo(5);
        assertThat(run("facts", "--as-of", "2026-01-01").findValuesAsString("object"))
                .containsExactly("Seattle");

        run(
                "facts",
                "correct",
                run("graph", "show", "Berln", "--hops", "1").at("/facts/0/id").asString(),
                "The user",
                "lives_in",
                "Berlin",
                "--reason",
                "Typo");
        assertThat(run("profile").at("/profiles/0/values/lives_in/0").asString())
                .isEqualTo("Berlin");

        assertThat(run(
                                "facts",
                                "blocked",
                                "--approve",
                                run("facts", "blocked").at("/blocked/0/number").asString())
                        .path("blocked"))
                .isEmpty();
        assertThat(run("graph", "show", "--follow", "sister,works_at").findValuesAsString("object"))
                .containsExactly("Anna", "Initech");
        assertThat(run("facts", "changes", "2026-03-15", "2026-04-15")
                        .at("/replaced/0/before/object")
                        .asString())
                .isEqualTo("Globex");

        String ended = run("facts", "ended").at("/ended/0/id").asString();
        assertThat(run("facts", "ended", "--keep", ended, "--reason", "Two servers")
                        .path("ended")
                        .findValuesAsString("id"))
                .doesNotContain(ended);
        assertThat(run("archive", "add", turn).path("archived").asInt()).isOne();
        assertThat(run("archive", "page-in", turn).path("pagedIn").asInt()).isOne();
        assertThat(run("archive", "policy", "learned").path("policy").asString())
                .isEqualTo("learned");
        assertThat(CliRun.on(folder.resolve("vault"), "facts", "--as-of", "March")
                        .exited(2)
                        .err())
                .contains("2026-03-01");
    }

    private JsonNode run(String... args) {
        String[] withJson = Arrays.copyOf(args, args.length + 1);
        withJson[args.length] = "--json";
        return CliRun.on(folder.resolve("vault"), withJson).exited(0).json();
    }
}
