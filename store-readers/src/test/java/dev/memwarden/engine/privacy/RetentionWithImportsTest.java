package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.connector.ImportOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RetentionWithImportsTest extends PrivacyFixture {
    private static final Duration TOO_LONG = Duration.ofDays(31);

    @Test
    void anExpiredRecordDoesNotReturnWithASyncUntilItsRuleIsRemoved() throws IOException {
        String records = """
                {"id":"1","user_id":"ann","content":"Dated","created_at":"2026-03-01T00:00:00Z"}
                {"user_id":"ann","content":"Undated"}
                """;
        Path file = Files.writeString(scratch.resolve("notes.jsonl"), records);
        vault.sources().importFrom(file, ImportOptions.defaults(), Progress.NONE);
        String rule = privacy.retention().add(MemoryFilter.ALL, 30).id();
        clock.advance(TOO_LONG);
        reopen();

        Files.writeString(file, records + "{\"user_id\":\"ann\",\"content\":\"New\"}\n");
        vault.sources().importFrom(file, ImportOptions.defaults(), Progress.NONE);
        assertThat(texts()).containsExactly("New");

        privacy.retention().remove(rule);
        vault.sources().importFrom(file, ImportOptions.defaults(), Progress.NONE);
        assertThat(texts()).containsExactlyInAnyOrder("New", "Dated", "Undated");
    }
}
