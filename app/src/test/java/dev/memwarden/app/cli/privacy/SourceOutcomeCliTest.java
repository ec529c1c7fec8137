package dev.memwarden.app.cli.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.cli.CliRun;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A certificate says no more than the sources' bytes do, and no less once they are clean. */
class SourceOutcomeCliTest {
    private static final String NAME = "Ysabeau Trevanion";

    @TempDir
    Path scratch;

    @BeforeEach
    void create() {
        TestVaults.open(scratch.resolve("vault")).close();
    }

    @Test
    void aShortUserIdCountsInTheUsersFieldOfARejectedRowAndNowhereElse() throws IOException {
        run("import", write("a.csv", "id,content,user_id\n1,Stiff, and sore,512\n640,Fine,77\n"));
        run(
                "import",
                write(
                        "b.jsonl",
                        "{\"user_id\":\"77\",\"content\":\"Room 640\"}\n{\"user_id\":\"mia\",\"content\":\"So"));

        assertThat(erase("--user-id", "512")).isEqualTo("partly erased");
        assertThat(erase("--user-id", "mia")).isEqualTo("partly erased");
        assertThat(erase("--user-id", "1")).isEqualTo("nothing found");
    }

    @Test
    void someoneElsesRejectedRowAndAKeptWordDoNotKeepACaseOpen() throws IOException {
        String rest = "id,user_id,content\n2,bo,Trevanion\n3,cy,One, too many\n";
        run("import", write("a.csv", rest + "4,di," + NAME + " rang\n"));
        assertThat(erase("--name", NAME, "--someone-else", "2")).isEqualTo("partly erased");

        run("sources", "sync", write("a.csv", rest));

        assertThat(outcome()).isEqualTo("erased");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkedFileIsSearched() throws IOException {
        write("notes/CLAUDE.md", "- Use tabs\n");
        Files.createSymbolicLink(scratch.resolve("notes/team.md"), Path.of(write("far/team.md", "- " + NAME)));
        run("import", scratch.resolve("notes").toString());

        assertThat(erase("--name", NAME)).isEqualTo("partly erased");
    }

    @Test
    void aFolderNamedAfterThePersonIsNamedUntilItsSourceIsDeclaredCleanByPath() throws IOException {
        String file = write(NAME + "/CLAUDE.md", "- Use tabs\n- " + NAME + " rang\n");
        run("import", file);
        erase("--name", NAME);
        run("sources", "erase", "--yes");
        assertThat(outcome()).isEqualTo("partly erased");

        String reference = run("request", "list").json().path("reference").asString();
        run("certificate", "show", reference, "--cleaned", file).exited(0);

        assertThat(outcome()).isEqualTo("erased");
    }

    @Test
    void aMemoryThatNamesThePersonInBase64IsOffered() {
        String text = "We wrote to the council twice about the roof, and " + NAME + " signed.";
        for (Base64.Encoder encoder : new Base64.Encoder[] {Base64.getUrlEncoder(), Base64.getMimeEncoder()}) {
            run(
                            "memory",
                            "add",
                            "Body: " + encoder.encodeToString(text.getBytes(StandardCharsets.UTF_8)),
                            "--reason",
                            "Mail")
                    .exited(0);
        }

        assertThat(run("erase", "--name", NAME).json().path("matches").findValuesAsString("confidence"))
                .containsExactly("possible", "possible");
    }

    private String erase(String... options) {
        return run(Stream.concat(Stream.of("erase", "--yes"), Stream.of(options))
                        .toArray(String[]::new))
                .exited(0)
                .json()
                .path("outcome")
                .asString();
    }

    private String outcome() {
        return run("certificate", "list").json().path("outcome").asString();
    }

    private String write(String name, String text) throws IOException {
        Files.createDirectories(scratch.resolve(name).getParent());
        return Files.writeString(scratch.resolve(name), text).toString();
    }

    private CliRun run(String... args) {
        return CliRun.on(
                scratch.resolve("vault"),
                Stream.concat(Stream.of(args), Stream.of("--json")).toArray(String[]::new));
    }
}
