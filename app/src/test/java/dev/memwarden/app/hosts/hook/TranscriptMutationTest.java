package dev.memwarden.app.hosts.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.TestVaults;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A host's transcript with seeded damage to its bytes and to the types of its values. */
class TranscriptMutationTest {
    private static final int ROUNDS = 600;
    private static final List<String> SOUND = List.of("""
            {"type":"user","uuid":"a","sessionId":"s","cwd":"/w","timestamp":"2026-03-01T09:30:00Z",\
            "message":{"role":"user","content":"I keep bees."}}""", """
            {"type":"assistant","uuid":"b","sessionId":"s","message":{"role":"assistant","content":[\
            {"type":"text","text":"Noted."},{"type":"tool_use","id":"t","name":"Read","input":{"file_path":"/w/a"}}]}}""", """
            {"type":"user","uuid":"c","sessionId":"s","message":{"role":"user","content":[\
            {"type":"tool_result","tool_use_id":"t","content":[{"type":"text","text":"Hives"}]}]}}""");
    private static final List<String> STRANGERS = List.of(
            "null",
            "[]",
            "{}",
            "[[1]]",
            "1e999",
            "true",
            "\"\"",
            "\"\\u0000\"",
            "\"\\ud83d\"",
            "\"~/../*\"",
            "\"+999999999-01-01T00:00:00Z\"");
    private static final Pattern VALUE = Pattern.compile("(?<=:)\"[^\"]*\"");

    private final Random random = new Random(8);

    @TempDir
    Path home;

    @Test
    void damagedLinesNeverStopTheLinesAfterThem() throws IOException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        for (int round = 0; round < ROUNDS; round++) {
            String sound = SOUND.get(random.nextInt(SOUND.size()));
            lines.write(random.nextBoolean() ? withAStranger(sound) : withAByteChanged(sound));
            lines.write('\n');
        }
        lines.write(SOUND.get(0)
                .replace("\"a\"", "\"last\"")
                .replace("bees", "geese")
                .getBytes(StandardCharsets.UTF_8));
        Path transcript = Files.write(home.resolve("transcript.jsonl"), lines.toByteArray());

        try (Vault vault = TestVaults.open(home.resolve("vault"))) {
            Scope scope = Scope.ofUser("u");
            var recorder = new TranscriptRecorder(
                    vault,
                    scope,
                    scope,
                    new TranscriptFilter(new RecordingRules(List.of(), List.of()), home, home),
                    "t");

            assertThat(recorder.read(transcript, Instant.MAX)).isTrue();
            recorder.save();

            assertThat(vault.recall().search(scope, Query.of("geese")))
                    .anyMatch(hit -> hit.memory().text().equals("I keep geese."));
        }
    }

    private byte[] withAStranger(String line) {
        List<MatchResult> values = VALUE.matcher(line).results().toList();
        MatchResult value = values.get(random.nextInt(values.size()));
        String stranger = STRANGERS.get(random.nextInt(STRANGERS.size()));
        return (line.substring(0, value.start()) + stranger + line.substring(value.end()))
                .getBytes(StandardCharsets.UTF_8);
    }

    private byte[] withAByteChanged(String line) {
        byte[] bytes = line.getBytes(StandardCharsets.UTF_8);
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
        return bytes;
    }
}
