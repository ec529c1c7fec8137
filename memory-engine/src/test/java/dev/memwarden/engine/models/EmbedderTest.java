package dev.memwarden.engine.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbedderTest {
    private final Embedder embedder = Embedder.bundled();

    @Test
    void tokenizesAsBertDoes() {
        assertThat(pieces("Hello, WORLD!")).containsExactly(7592, 1010, 2088, 999);
        assertThat(pieces("Café\u200B")).isEqualTo(pieces("cafe"));
        assertThat(pieces("x".repeat(101))).containsExactly(100);
        assertThat(pieces("[SEP]")).doesNotContain(102);
        assertThat(pieces("in東京")).isEqualTo(pieces("in 東 京"));
    }

    @Test
    void everyPlainWordOfTheTokenizerFileIsItsOwnPiece() throws IOException {
        try (InputStream in = ModelFiles.named(Embedder.BUNDLED).openTokenizer()) {
            var words = Json.mapper().readTree(in).path("model").path("vocab").properties().stream()
                    .filter(entry -> entry.getKey().matches("[a-z0-9]+"))
                    .toList();
            assertThat(words).hasSizeGreaterThan(20_000);
            assertThat(words)
                    .allMatch(word -> Arrays.equals(
                            pieces(word.getKey()), new int[] {word.getValue().asInt()}));
        }
    }

    @Test
    void likeMeaningsLieClose() {
        float[] dog = embedder.embed("My dog loves the park");
        assertThat(Vectors.dot(dog, embedder.embed("The puppy enjoys walks"))).isGreaterThan(0.4f);
        assertThat(Vectors.dot(dog, embedder.embed("Invoices are due in March")))
                .isLessThan(0.15f);
        assertThat(embedder.info()).isEqualTo(new ModelInfo("all-minilm-l6-v2-q", 384, 128, "mean"));
    }

    @Test
    void chunksCoverALongTextAndCarryTheirHeading() {
        String body = "It is checked twice a day by whoever is on duty. ".repeat(25);
        String text = "# Volcano monitoring\n" + body;
        List<Chunk> chunks = embedder.chunks(text);
        assertThat(chunks).hasSizeGreaterThan(2);
        int covered = 0;
        for (Chunk chunk : chunks) {
            assertThat(chunk.start()).isLessThanOrEqualTo(covered);
            covered = chunk.end();
        }
        assertThat(covered).isEqualTo(text.length());
        float[] volcano = embedder.embed("volcano");
        assertThat(Vectors.dot(volcano, chunks.get(1).vector()))
                .isGreaterThan(Vectors.dot(volcano, embedder.embed(body)) + 0.1f);
        assertThat(embedder.chunks("")).hasSize(1);
    }

    @Test
    void cacheKeepsVectorsUntilCleared() {
        float[] first = embedder.embed("kept");
        assertThat(embedder.embed("kept")).isSameAs(first);
        embedder.clearCache();
        assertThat(embedder.embed("kept")).isNotSameAs(first).isEqualTo(first);
    }

    @Test
    void aMissingOrDamagedModelIsNamed(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("other.onnx");
        Embedder other = Embedder.of(file.toString(), 0);
        assertThatThrownBy(() -> other.embed("a")).hasMessageContainingAll("other.onnx", "missing");
        Files.writeString(file, "not a model");
        assertThatThrownBy(() -> other.embed("a")).hasMessageContainingAll("other.onnx", "damaged");
    }

    private static int[] pieces(String text) {
        Tokens tokens = OnnxModel.shared(ModelFiles.named(Embedder.BUNDLED)).tokenize(text, 1000);
        return tokens.ids(0, tokens.size());
    }
}
