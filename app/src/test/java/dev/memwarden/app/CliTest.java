package dev.memwarden.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.cli.CliRun;
import dev.memwarden.app.cli.ExitStatus;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CliTest {
    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(strings = {"--vault", "--user", "--key-file"})
    void optionBeforeTheCommandIsRefusedAndNotIgnored(String option) {
        Path vault = scratch.resolve("vault");

        CliRun run = CliRun.on(vault, option, "other", "init").exited(ExitStatus.WRONG_USAGE);

        assertThat(run.err()).contains("put " + option + " after \"init\"");
        assertThat(vault).doesNotExist();
    }

    @Test
    void optionBetweenACommandAndItsSubcommandIsRefusedToo() {
        CliRun run = CliRun.on(scratch.resolve("vault"), "facts", "--user", "ines", "blocked");

        assertThat(run.exited(ExitStatus.WRONG_USAGE).err()).contains("put --user after \"blocked\"");
    }
}
