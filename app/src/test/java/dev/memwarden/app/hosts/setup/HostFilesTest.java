package dev.memwarden.app.hosts.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.app.hosts.Machine;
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

class HostFilesTest {
    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource({
        "LINUX, CLAUDE_DESKTOP, .config/Claude/claude_desktop_config.json",
        "MACOS, CLAUDE_DESKTOP, Library/Application Support/Claude/claude_desktop_config.json",
        "WINDOWS, CLAUDE_DESKTOP, AppData/Roaming/Claude/claude_desktop_config.json",
        "LINUX, VS_CODE, .config/Code/User/mcp.json",
        "MACOS, VS_CODE, Library/Application Support/Code/User/mcp.json",
        "WINDOWS, VS_CODE, AppData/Roaming/Code/User/mcp.json",
        "WINDOWS, CURSOR, .cursor/mcp.json",
        "MACOS, CLAUDE_CODE, .claude.json",
        "LINUX, CLAUDE_CODE, .claude/settings.json",
        "LINUX, HERMES, .hermes/plugins/memwarden/launch.json"
    })
    void writesWhereTheHostLooksAndLeavesNothingBehind(Machine.Os os, Host host, String file) {
        HostFiles files = install(os, host);
        assertThat(home.resolve(file)).content().contains(host.id() + ".key");

        files.uninstall(files.receipt().orElseThrow());
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void theLastHostToGoRemovesTheFoldersThatTheFirstCreated() {
        List<HostFiles> all = Arrays.stream(Host.values())
                .map(host -> install(Machine.Os.LINUX, host))
                .toList();
        all.forEach(files -> files.uninstall(files.receipt().orElseThrow()));

        assertThat(home).isEmptyDirectory();
    }

    @Test
    void backsUpAndRestoresTheVeryBytesOfAFileFromWindows() throws IOException {
        byte[] original = "\uFEFF{\r\n\t\"mcpServers\": {\r\n\t} // é\r\n}".getBytes(StandardCharsets.UTF_16LE);
        Path config = Files.write(Files.createDirectory(home.resolve(".cursor")).resolve("mcp.json"), original);

        HostFiles files = install(Machine.Os.LINUX, Host.CURSOR);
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
        HostFiles files = install(Machine.Os.LINUX, Host.CLAUDE_CODE);
        assertThat(new JsonText(Files.readString(settings)).get(List.of("hooks", "Stop")))
                .hasSize(2);
        Files.writeString(settings, Files.readString(settings).replace("\"n\": 1", "\"n\": 2"));

        files.uninstall(files.receipt().orElseThrow());

        assertThat(settings).hasContent(mine.replace("\"n\": 1", "\"n\": 2"));
    }

    @Test
    void aBrokenSecondFileUndoesTheFirst() throws IOException {
        Path settings =
                Files.writeString(Files.createDirectory(home.resolve(".claude")).resolve("settings.json"), "{,");

        assertThatThrownBy(() -> install(Machine.Os.LINUX, Host.CLAUDE_CODE))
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

        HostFiles files = install(Machine.Os.LINUX, Host.CLAUDE_CODE);

        assertThat(link).isSymbolicLink().content().contains("memwarden");
        assertThat(permissions(real)).isEqualTo("rw-r-----");
        assertThat(permissions(home.resolve(".claude.json.memwarden-backup"))).isEqualTo("rw-------");
        assertThat(permissions(files.keyFile().getParent())).isEqualTo("rwx------");
    }

    @Test
    void onWindowsHostsAreGivenTheConsoleLauncher() {
        Properties system = new Properties();
        system.putAll(Map.of("os.name", "Windows 11", "jpackage.app-path", "C:\\Apps\\Memwarden\\Memwarden.exe"));

        Machine machine = Machine.of(Map.of("USERPROFILE", home.toString(), "HOME", "elsewhere"), system);

        assertThat(machine.program()).containsExactly("C:\\Apps\\Memwarden\\memwarden-cli.exe");
        assertThat(machine.home()).isEqualTo(home);
    }

    private HostFiles install(Machine.Os os, Host host) {
        Machine machine = new Machine(os, home, Map.of(), List.of("memwarden"));
        HostFiles files = new HostFiles(machine, host);
        files.install(new Launch(machine.program(), home.resolve("vault"), files.keyFile(), ""), () -> "slot");
        return files;
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
