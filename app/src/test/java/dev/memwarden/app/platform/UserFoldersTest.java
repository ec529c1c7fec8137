package dev.memwarden.app.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserFoldersTest {
    @ParameterizedTest
    @CsvSource({
        "Linux, HOME, h, h/.local/share/memwarden/vault",
        "Linux, XDG_DATA_HOME, d, d/memwarden/vault",
        "Mac OS X, HOME, h, h/Library/Application Support/Memwarden/vault",
        "Windows 11, LOCALAPPDATA, local, local/Memwarden/vault",
        "Windows 11, USERPROFILE, p, p/AppData/Local/Memwarden/vault"
    })
    void theDefaultVaultIsInThePlatformsLocalDataFolder(String system, String variable, String value, Path expected) {
        assertThat(new UserFolders(system, Map.of(variable, value)).defaultVault())
                .isEqualTo(expected);
    }
}
