package dev.memwarden.app.cli.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.cli.CliRun;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class PrivacyCliTest {
    @TempDir
    Path scratch;

    private Path folder;

    @BeforeEach
    void fill() {
        folder = scratch.resolve("vault");
        try (Vault vault = TestVaults.open(folder)) {
            TestVaults.say(vault, "acct-77f1", "I live in Lisbon");
            TestVaults.store(vault, Draft.turn("user", "Thank Maëlle").withSourceId("t2"));
        }
    }

    @Test
    void aDisclosureIsPreviewedDecidedAndWrittenInSeparateCommands() {
        run(
                0,
                "request",
                "add",
                "access",
                "--reference",
                "A7",
                "--name",
                "Maëlle Grünwalder",
                "--user-id",
                "acct-77f1");
        run(0, "request", "identify", "A7", "Signed in");
        assertThat(run(0, "access", "--request", "A7").json().path("items").findValuesAsString("action"))
                .containsExactly("disclose", "withhold");
        run(2, "access", "--request", "A7", "--disclose", "t2", "--withhold", "t2=Privileged");
        run(3, "access", "--request", "A7", "--disclose", "no-such-id");
        run(0, "access", "--request", "A7", "--redact-to", "t2=Thank her");

        JsonNode written =
                run(0, "access", "--request", "A7", "--out", file("a7.pdf")).json();

        assertThat(written.path("unreviewed").asInt()).isZero();
        assertThat(scratch.resolve("a7.json")).content().contains("Lisbon", "Thank her");
        assertThat(run(0, "copies", "--destroyed", written.path("id").asString())
                        .json()
                        .at("/copies/0/destroyedAt")
                        .isString())
                .isTrue();
    }

    @Test
    void showsWhatWasLearnedAndTakesOneDecisionForARelative() {
        try (Vault vault = TestVaults.open(folder)) {
            TestVaults.say(vault, "acct-77f1", "My staff number is QX-40917");
            TestVaults.say(vault, "eve", "QX-40917 is late");
            TestVaults.say(vault, "ola", "We asked Peter Grünwalder");
            TestVaults.say(vault, "ola", "It was Peter Grünwalder who paid");
        }
        JsonNode found = run(0, "erase", "--name", "Maëlle Grünwalder", "--user-id", "acct-77f1")
                .json();
        assertThat(found.at("/learned/0/excerpt").asString()).isEqualTo("My staff number is QX-40917");

        JsonNode decided = run(
                        0,
                        "erase",
                        "--name",
                        "Maëlle Grünwalder",
                        "--other",
                        "staff=QX-40917",
                        "--someone-else",
                        found.at("/people/0/id").asString())
                .json();

        assertThat(decided.at("/wouldErase/erased").asInt()).isEqualTo(2);
        assertThat(decided.at("/wouldErase/kept").asInt()).isEqualTo(2);
        run(3, "erase", "--other", "QX-40917");
    }

    @Test
    void previewsThenErasesAndCertifies() throws IOException {
        JsonNode preview = run(0, "erase", "--name", "Maëlle Grünwalder", "--user-id", "acct-77f1")
                .json();
        assertThat(preview.path("matches").findValuesAsString("confidence")).containsExactly("certain", "possible");
        assertThat(preview.path("erased").asInt()).isZero();
        run(3, "erase", "--user-id", "acct-77f1", "--yes", "--certificate", file("missing/c.json"));
        run(2, "erase", "--yes");

        JsonNode erased = run(
                        0,
                        "erase",
                        "--name",
                        "Maëlle Grünwalder",
                        "--user-id",
                        "acct-77f1",
                        "--include",
                        "t2",
                        "--yes",
                        "--certificate",
                        file("c.json"),
                        "--pdf",
                        file("c.pdf"))
                .json();

        assertThat(erased.path("erased").asInt()).isEqualTo(2);
        assertThat(erased.path("verified").asBoolean()).isTrue();
        assertThat(CliRun.with(Map.of(), "", "certificate", "verify", file("c.json"), "--json")
                        .exited(0)
                        .json()
                        .path("valid")
                        .asBoolean())
                .isTrue();
        Files.writeString(
                scratch.resolve("c.json"),
                Files.readString(scratch.resolve("c.json")).replace("GDPR", "CCPA"));
        run(1, "certificate", "verify", file("c.json"));
        assertThat(run(0, "request", "list", "--user-id", "acct-77f1")
                        .json()
                        .path("state")
                        .asString())
                .isEqualTo("completed");
        assertThat(run(0, "letter", "reply", erased.path("request").asString()).out())
                .contains("We removed 2 entries");
        run(
                0,
                "suppression",
                "lift",
                run(0, "suppression", "list").json().path("id").asString(),
                "--reason",
                "She is back");
        assertThat(run(0, "ledger", "export", file("ledger"))
                        .json()
                        .path("entries")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void servesTheOtherRights() {
        assertThat(run(
                                0,
                                "request",
                                "add",
                                "access",
                                "--reference",
                                "A1",
                                "--user-id",
                                "acct-77f1",
                                "--received",
                                "2025-01-31")
                        .json()
                        .path("due")
                        .asString())
                .isEqualTo("2025-02-28");
        assertThat(run(0, "request", "identify", "A1", "Signed in")
                        .json()
                        .at("/identity/method")
                        .asString())
                .isEqualTo("Signed in");
        assertThat(run(0, "access", "--request", "A1", "--out", file("a.pdf"))
                        .json()
                        .path("memories")
                        .asInt())
                .isOne();
        assertThat(run(0, "portable", "--request", "A1", "--out", file("p.jsonl"))
                        .json()
                        .path("memories")
                        .asInt())
                .isOne();
        assertThat(run(0, "rectify", "--request", "A1", "--wrong", "Lisbon", "--right", "Porto", "--yes")
                        .json()
                        .path("corrected")
                        .asInt())
                .isOne();
        String hold = run(0, "hold", "add", "--request", "A1", "--reason", "Court case")
                .json()
                .path("id")
                .asString();
        assertThat(run(0, "hold", "release", hold, "--reason", "Settled")
                        .json()
                        .path("released")
                        .asBoolean())
                .isTrue();
        assertThat(run(0, "retention", "add", "--days", "30", "--tier", "episodic")
                        .json()
                        .at("/rule/days")
                        .asInt())
                .isEqualTo(30);
        assertThat(run(0, "privacy", "--mask", "credit_card")
                        .json()
                        .at("/masked/0")
                        .asString())
                .isEqualTo("credit_card");
        assertThat(run(0, "inventory").out()).contains("PERSON");
    }

    @Test
    void resumesSeveralErasuresWithOneAnswer() throws IOException {
        Path stray = Files.writeString(folder.resolve("notes.txt"), "acct-77f1 and mg@example.org");
        JsonNode blocked = run(1, "erase", "--user-id", "acct-77f1", "--yes").json();
        assertThat(blocked.path("verified").asBoolean()).isFalse();
        assertThat(blocked.path("outcome").asString()).isEqualTo("partly erased");
        run(1, "erase", "--email", "mg@example.org", "--yes");
        Files.delete(stray);

        CliRun resumed = run(0, "erase", "--resume");

        assertThat(resumed.out()).containsOnlyOnce("\"verified\"");
        assertThat(resumed.json().path("verified").asBoolean()).isTrue();
        assertThat(resumed.json().path("erased").asInt()).isEqualTo(1);
        assertThat(resumed.json().path("outcome").asString()).isEqualTo("erased");
    }

    private CliRun run(int status, String... arguments) {
        return CliRun.on(
                        folder,
                        Stream.concat(Arrays.stream(arguments), Stream.of("--json"))
                                .toArray(String[]::new))
                .exited(status);
    }

    private String file(String name) {
        return scratch.resolve(name).toString();
    }
}
