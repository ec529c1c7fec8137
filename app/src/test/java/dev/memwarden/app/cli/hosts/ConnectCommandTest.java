package dev.memwarden.app.cli.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.cli.CliRun;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectCommandTest {
    @TempDir
    Path scratch;

    private Path vault;
    private Path home;

    @BeforeEach
    void createVault() throws IOException {
        vault = scratch.resolve("vault");
        home = Files.createDirectory(scratch.resolve("home"));
        TestVaults.open(vault).close();
    }

    @Test
    void withoutConfirmationItOnlyShowsTheChange() {
        assertThat(run("connect", "VS-Code").exited(0).out())
                .contains("mcp.json", "+  \"servers\": {", "model provider");
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void aModelIsNeverGivenTheToolsThatSpeakForTheUser() {
        assertThat(run("connect", "cursor", "--tools", "provider", "--yes")
                        .exited(3)
                        .err())
                .contains("as the user's");
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void aConnectedHostWorksInItsScopeAloneAndDisconnectingLeavesNothing() throws IOException {
        String key = run("connect", "claude-code", "--user", "ingrid", "--yes", "--json")
                .exited(0)
                .json()
                .path("keyFile")
                .asString();
        Path copy = Files.copy(Path.of(key), scratch.resolve("copy.key"));

        assertThat(home.resolve(".claude.json")).content().doesNotContain(TestVaults.PASSPHRASE);
        run("hosts", "--test", "claude-code").exited(0);
        run("list", "--key-file", key).exited(4);
        run("connect", "cursor", "--yes", "--key-file", key).exited(4);
        run("mcp", "--key-file", key, "--user", "tomasz").exited(4);

        run("disconnect", "claude-code").exited(0);
        assertThat(home).isEmptyDirectory();
        run("mcp", "--key-file", copy.toString()).exited(4);
    }

    @Test
    void connectingAgainReplacesTheKeyAndATestNoticesALostEntry() throws IOException {
        run("connect", "cursor", "--user", "ingrid", "--yes").exited(0);
        run("connect", "cursor", "--user", "tomasz", "--yes").exited(0);
        assertThat(run("hosts", "--json").json().findValuesAsString("user")).containsExactly("tomasz");

        Files.writeString(home.resolve(".cursor/mcp.json"), "{}");
        assertThat(run("hosts", "--test", "cursor").exited(1).out()).contains("missing or was changed");
    }

    private CliRun run(String... args) {
        Map<String, String> environment = new HashMap<>(CliRun.environment(vault));
        environment.put("USERPROFILE", home.toString());
        return CliRun.with(environment, "", args);
    }
}
