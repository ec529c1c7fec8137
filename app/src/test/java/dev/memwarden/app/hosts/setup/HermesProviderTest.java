package dev.memwarden.app.hosts.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HermesProviderTest {
    private final Edit edit = new HermesProvider();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "model: big # 🍵\n",
                "# 🍵\nmemory:\n    # limits\n    size: 3\nmodel: big\n",
                "memory:\r\n  provider: 'other' # for now\r\n",
                "memory: {size: 3}\n",
                "memory: {}\n"
            })
    void revertingGivesBackTheSameText(String original) {
        String connected = edit.apply(original);

        assertThat(new YamlSetting("memory", "provider").get(connected)).contains("memwarden");
        assertThat(edit.revert(connected, original)).isEqualTo(original);
    }

    @Test
    void fillsAnEmptySectionOrValue() {
        assertThat(edit.apply("memory:\nmodel: big")).isEqualTo("memory:\n  provider: memwarden\nmodel: big");
        assertThat(edit.apply("memory:\n  provider:\n")).isEqualTo("memory:\n  provider: memwarden\n");
    }

    @Test
    void leavesAProviderThatTheUserChoseSince() {
        assertThat(edit.revert("memory:\n  provider: third\n", "")).isEqualTo("memory:\n  provider: third\n");
    }

    @Test
    void refusesWhatItCannotEditSafely() {
        assertThatThrownBy(() -> edit.apply("memory: [1]\n")).hasMessageContaining("not a plain section");
        assertThatThrownBy(() -> edit.apply("a: 1\n b: 2\n")).hasMessage("it is not valid YAML at line 2");
    }
}
