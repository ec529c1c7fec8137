package dev.memwarden.app.hosts.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.app.hosts.Machine;
import dev.memwarden.app.platform.UserFolders;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class HostFilesTest {
    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource({
        "Linux, CLAUDE_DESKTOP, .config/Claude/claude_desktop_config.json",
        "Mac OS X, CLAUDE_DESKTOP, Library/Application Support/Claude/claude_desktop_config.json",
        "Windows 11, CLAUDE_DESKTOP, AppData/Roaming/Claude/claude_desktop_config.json",
        "Linux, VS_CODE, .config/Code/User/mcp.json",
        "Mac OS X, VS_CODE, Library/Application Support/Code/User/mcp.json",
        "Windows 11, VS_CODE, AppData/Roaming/Code/User/mcp.json",
        "Windows 11, CURSOR, .cursor/mcp.json",
        "Mac OS X, CLAUDE_CODE, .claude.json",
        "Linux, CLAUDE_CODE, .claude/settings.json",
        "Linux, CODEX, .codex/config.toml",
        "Windows 11, CODEX, .codex/hooks.json",
        "Mac OS X, GEMINI, .gemini/settings.json",
        "Windows 11, OPENCODE, .config/opencode/opencode.json",
        "Mac OS X, OPENCODE, .config/opencode/plugins/memwarden.js",
        "Windows 11, HERMES, AppData/Local/hermes/plugins/memwarden/launch.json",
        "Linux, HERMES, .hermes/plugins/memwarden/launch.json"
    })
    void writesWhereTheHostLooksAndLeavesNothingBehind(String os, Host host, String file) {
        HostFiles files = install(os, host);
        assertThat(home.resolve(file)).content().contains(host.id() + ".key");
        assertThat(files.missingFrom(files.receipt().orElseThrow())).isEmpty();

        files.uninstall(files.receipt().orElseThrow());
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void theLastHostToGoRemovesTheFoldersThatTheFirstCreated() {
        List<HostFiles> all =
                Arrays.stream(Host.values()).map(host -> install("Linux", host)).toList();
        all.forEach(files -> files.uninstall(files.receipt().orElseThrow()));

        assertThat(home).isEmptyDirectory();
    }

    @Test
    void backsUpAndRestoresTheVeryBytesOfAFileFromWindows() throws IOException {
        byte[] original = "\uFEFF{\r\n\t\"mcpServers\": {\r\n\t} // é\r\n}".getBytes(StandardCharsets.UTF_16LE);
        Path config = Files.write(Files.createDirectory(home.resolve(".cursor")).resolve("mcp.json"), original);

        HostFiles files = install("Linux", Host.CURSOR);
        assertThat(config).content(StandardCharsets.UTF_16LE).contains("\"memwarden\"", "// é");
        assertThat(home.resolve(".cursor/mcp.json.memwarden-backup")).hasBinaryContent(original);

        files.uninstall(files.receipt().orElseThrow());
        assertThat(config).hasBinaryContent(original);
        assertThat(config.getParent()).isDirectoryNotContaining("glob:**backup");
    }

    @Test
    void disconnectingKeepsTheUsersHooksAndLaterChanges() throws IOException {
        String mine = "{\n  \"hooks\": {\n    \"Stop\": [{\"hooks\": [{\"command\": \"beep\"}]}]\n  },\n  \"n\": 1\n}";
        Path settings =
                Files.writeString(Files.createDirectory(home.resolve(".claude")).resolve("settings.json"), mine);
        HostFiles files = install("Linux", Host.CLAUDE_CODE);
        assertThat(new JsonText(Files.readString(settings)).get(List.of("hooks", "Stop")))
                .hasSize(2);
        Files.writeString(settings, Files.readString(settings).replace("\"n\": 1", "\"n\": 2"));

        files.uninstall(files.receipt().orElseThrow());

        assertThat(settings).hasContent(mine.replace("\"n\": 1", "\"n\": 2"));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theHookNeedsNoArgumentsBesideItsCommand() throws IOException, InterruptedException {
        Launch launch = new Launch(List.of("printf", "%s|"), Path.of("/Ada's vault"), Path.of("/$HOME/a b.key"), "");
        JsonNode hook = new JsonText(HookEntries.ofClaudeCode(launch, true).apply(""))
                .get(List.of("hooks", "Stop"))
                .at("/0/hooks/0");

        Process shell = new ProcessBuilder("sh", "-c", hook.path("command").asString()).start();

        assertThat(hook.has("args")).isFalse();
        assertThat(shell.getInputStream()).hasContent("hook|--vault|/Ada's vault|--key-file|/$HOME/a b.key|");
        assertThat(shell.waitFor()).isZero();
    }

    @Test
    void hooksWithSeparateArgumentsStillPassTheTestAndAreReplacedOrRemoved() {
        Launch launch = new Launch(List.of("memwarden"), home.resolve("vault"), home.resolve("a b.key"), "");
        String earlier = HookEntries.ofClaudeCode(launch, false).apply("{}");
        HookEntries entries = HookEntries.ofClaudeCode(launch, true);

        assertThat(entries.isIn(earlier)).isTrue();
        assertThat(entries.isIn("{}")).isFalse();
        assertThat(entries.apply(earlier)).doesNotContain("args").contains("--key-file");
        assertThat(entries.revert(earlier, "{}")).doesNotContain("key-file");
        assertThat(entries.revert(entries.apply(earlier), "{}")).doesNotContain("key-file");
    }

    @Test
    void aBrokenSecondFileUndoesTheFirst() throws IOException {
        Path settings =
                Files.writeString(Files.createDirectory(home.resolve(".claude")).resolve("settings.json"), "{,");

        assertThatThrownBy(() -> install("Linux", Host.CLAUDE_CODE))
                .hasMessageContaining(settings + ": it is not valid JSON at line 1");
        try (Stream<Path> left = Files.walk(home)) {
            assertThat(left).containsExactly(home, settings.getParent(), settings);
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkStaysALinkAndOnlyOurOwnFilesArePrivate() throws IOException {
        Path real = Files.writeString(home.resolve("dotfile"), "{}");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(home.resolve(".claude.json"), real);

        HostFiles files = install("Linux", Host.CLAUDE_CODE);

        assertThat(link).isSymbolicLink().content().contains("memwarden");
        assertThat(permissions(real)).isEqualTo("rw-r-----");
        assertThat(permissions(home.resolve(".claude.json.memwarden-backup"))).isEqualTo("rw-------");
        assertThat(permissions(files.keyFile().getParent())).isEqualTo("rwx------");
    }

    @Test
    void onWindowsHostsAreGivenTheConsoleLauncher() {
        Properties system = new Properties();
        system.setProperty("jpackage.app-path", "C:\\Apps\\Memwarden\\Memwarden.exe");

        Machine machine = Machine.of(folders("Windows 11"), system);

        assertThat(machine.program()).containsExactly("C:\\Apps\\Memwarden\\memwarden-cli.exe");
    }

    @Test
    void aBatchFileIsStartedThroughCmdAndPowerShellGetsItsOwnQuotes() {
        Machine machine = new Machine(folders("Windows 11"), List.of("C:\\My Code\\memwarden.cmd"));

        assertThat(machine.programForHosts())
                .containsExactly("cmd.exe", "/d", "/c", "call", "C:\\My Code\\memwarden.cmd");
        assertThat(Shell.POWERSHELL.line(List.of("C:\\Ada's $x", "hook"))).isEqualTo("& 'C:\\Ada''s $x' hook");
    }

    @Test
    void thePackagedClaudeDesktopIsSetUpInItsOwnFolderUnlessThatWouldHideTheUsersFile() throws IOException {
        String name = "Claude/claude_desktop_config.json";
        Path packaged = home.resolve("AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/" + name);
        HostFolders folders = new HostFolders(new Machine(folders("Windows 11"), List.of("memwarden")));
        HostFiles files = install("Windows 11", Host.CLAUDE_DESKTOP);
        Receipt receipt = files.receipt().orElseThrow();
        Files.createDirectories(packaged.getParent());
        assertThat(folders.claudeDesktopConfig()).isEqualTo(home.resolve("AppData/Roaming/" + name));

        Files.writeString(packaged, "{}");
        assertThat(files.missingFrom(receipt)).containsExactly(packaged);

        files.uninstall(receipt);
        Files.delete(packaged);
        install("Windows 11", Host.CLAUDE_DESKTOP);
        assertThat(packaged).content().contains("memwarden");
    }

    @Test
    void codexKeepsTheUsersTablesCommentsAndApprovedHooks() throws IOException {
        Path folder = Files.createDirectory(home.resolve(".codex"));
        String mine =
                "# mine\r\nnotes = '''\r\n[mcp_servers.memwarden]\r\n'''\r\n\r\n[mcp_servers.docs] # kept\r\ncommand = 'd'\r\n";
        Path config = Files.writeString(folder.resolve("config.toml"), mine);
        Path hooks = Files.writeString(
                folder.resolve("hooks.json"), "{\"hooks\": {\"Stop\": [{\"hooks\": [{\"command\": \"beep\"}]}]}}");

        HostFiles files = install("Linux", Host.CODEX);

        assertThat(Files.readString(config)).startsWith(mine);
        assertThat(new JsonText(Files.readString(hooks))
                        .get(List.of("hooks", "Stop", "0"))
                        .toString())
                .contains("beep");
        JsonNode root = new TomlText(Files.readString(config)).root();
        assertThat(root.at("/mcp_servers/memwarden/required").asBoolean()).isTrue();
        assertThat(root.at("/hooks/state").propertyNames())
                .containsExactlyInAnyOrder(
                        hooks + ":stop:1:0", hooks + ":user_prompt_submit:0:0", hooks + ":session_start:0:0");

        String later = "\r\n# trusted later\r\n[projects.'/a']\r\ntrust_level = 'trusted'\r\n";
        Files.writeString(
                config,
                Files.readString(config) + "\r\n[mcp_servers.memwarden.tools.recall]\r\napproval_mode = 'approve'\r\n"
                        + later);
        assertThat(files.missingFrom(files.receipt().orElseThrow())).isEmpty();
        files.uninstall(files.receipt().orElseThrow());

        assertThat(Files.readString(config)).isEqualTo(mine + later);
        assertThat(hooks).content().contains("beep").doesNotContain("key-file");
    }

    @ParameterizedTest
    @CsvSource({
        "'a = 1\nb = = 2', not valid TOML at line 2",
        "'mcp_servers = { d = { command = \"d\" } }', written inline"
    })
    void aCodexConfigurationThatCannotTakeOurTablesIsLeftAlone(String toml, String cause) throws IOException {
        Path config =
                Files.writeString(Files.createDirectory(home.resolve(".codex")).resolve("config.toml"), toml);

        assertThatThrownBy(() -> install("Linux", Host.CODEX)).hasMessageContainingAll(config.toString(), cause);
        assertThat(config).hasContent(toml);
        assertThat(config.resolveSibling("hooks.json")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"GEMINI, .gemini/settings.json", "OPENCODE, .config/opencode/opencode.jsonc"})
    void commentsAndLaterChangesOutlastAConnection(Host host, String file) throws IOException {
        String mine = "{\n  // mine\n  \"theme\": \"dark\"\n}\n";
        Path config = home.resolve(file);
        Files.createDirectories(config.getParent());
        Files.writeString(config, mine);
        HostFiles files = install("Linux", host);
        assertThat(config).content().contains("// mine", "\"memwarden\"");
        Files.writeString(config, Files.readString(config).replace("dark", "light"));

        files.uninstall(files.receipt().orElseThrow());

        assertThat(config).hasContent(mine.replace("dark", "light"));
    }

    private HostFiles install(String os, Host host) {
        Machine machine = new Machine(folders(os), List.of("memwarden"));
        HostFiles files = new HostFiles(machine, host);
        files.install(new Launch(machine.program(), home.resolve("vault"), files.keyFile(), ""), () -> "slot");
        return files;
    }

    private UserFolders folders(String os) {
        return new UserFolders(os, Map.of("HOME", home.toString(), "USERPROFILE", home.toString()));
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
