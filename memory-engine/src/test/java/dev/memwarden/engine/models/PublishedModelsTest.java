package dev.memwarden.engine.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The reference is what training/reference.py recorded from Python's tokenizers and ONNX Runtime. */
@EnabledIf(value = "areInstalled", disabledReason = "The build could not get the models")
class PublishedModelsTest {
    private final Encoder encoder = Encoder.shared();

    static boolean areInstalled() {
        return Encoder.isInstalled() && Reranker.isInstalled();
    }

    static List<JsonNode> reference() throws IOException {
        try (InputStream in = PublishedModelsTest.class.getResourceAsStream("reference.jsonl")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .map(Json.mapper()::readTree)
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("reference")
    void theEncoderGivesTheReferencesTokensAndStates(JsonNode expected) {
        String text = expected.path("text").asString();
        Tokens tokens = encoder.tokenize(text);
        assertThat(tokens.ids(0, tokens.size())).isEqualTo(ints(expected.path("ids")));
        // The reference's offsets slip after a byte that it drops.
        if (text.indexOf(0) < 0) {
            assertThat(IntStream.range(0, tokens.size()).map(tokens::end).toArray())
                    .isEqualTo(ints(expected.path("ends")));
        }
        float[] wanted = Json.mapper().treeToValue(expected.path("vector"), float[].class);
        float[] given = Arrays.copyOf(encoder.states(tokens.first(510), Encoder.STAGES), wanted.length);
        assertThat(Vectors.dot(Vectors.normalize(wanted), Vectors.normalize(given)))
                .isGreaterThan(0.99f);
    }

    @ParameterizedTest
    @MethodSource("reference")
    void theRerankerGivesTheReferencesTokensAndScore(JsonNode expected) throws IOException {
        String text = expected.path("text").asString();
        Path vocabulary = PreparedModel.require(PublishedModel.RERANKER).checked(PublishedModel.TOKENIZER);
        try (InputStream in = Files.newInputStream(vocabulary)) {
            assertThat(WordPiece.read(in).tokenize(text, 1000).first(1000))
                    .isEqualTo(ints(expected.path("word_pieces")));
        }
        assertThat(Reranker.shared().score(expected.path("question").asString(), text))
                .isCloseTo(expected.path("score").floatValue(), within(0.3f));
    }

    @Test
    void tokensCoverAnyTextInOrder() {
        String[] parts = {"a", "B", " ", "\n", "'s", "7", "語", "\uD83D\uDE00", "\uD83D", "\uDE00", "\u0301", "-", "é"};
        Random random = new Random(19);
        for (int round = 0; round < 300; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(12, 0, parts.length)
                    .forEach(part -> text.append(parts[part].repeat(random.nextInt(200) == 0 ? 5000 : 1)));
            Tokens tokens = encoder.tokenize(text.toString());
            int covered = 0;
            for (int token = 0; token < tokens.size(); token++) {
                assertThat(tokens.start(token) <= covered && covered <= tokens.end(token))
                        .isTrue();
                covered = tokens.end(token);
            }
            assertThat(covered).isEqualTo(text.length());
        }
    }

    @Test
    void graniteHasTheSpreadThatTheThresholdsExpect() {
        Embedder granite = Embedder.of(Embedder.GRANITE, 0);
        float[] dog = granite.embed("My dog loves the park");
        assertThat(Vectors.dot(dog, granite.embed("Mein Hund liebt den Park"))).isGreaterThan(0.7f);
        assertThat(Vectors.dot(dog, granite.embed("Invoices are due in March"))).isLessThan(0.15f);
        assertThat(Vectors.dot(granite.embed("我的狗喜欢公园"), granite.embed("发票三月到期")))
                .isLessThan(0.25f);
    }

    @Test
    void graniteCutsALongTextBetweenSentencesAndUnderItsHeading() {
        Embedder granite = Embedder.of(Embedder.GRANITE, 0);
        String body = "It is checked twice a day by whoever is on duty. ".repeat(25);
        String text = "Notes.\n# Volcano monitoring\n" + body;
        List<Chunk> chunks = granite.chunks(text);
        assertThat(chunks)
                .hasSize(3)
                .allMatch(chunk ->
                        text.substring(chunk.start(), chunk.end()).strip().endsWith("duty."));
        float[] volcano = granite.embed("volcano");
        assertThat(Vectors.dot(volcano, chunks.get(1).vector()))
                .isGreaterThan(Vectors.dot(volcano, granite.embed(body)) + 0.1f);
        assertThat(granite.chunks("")).hasSize(1);
    }

    @Test
    void jobsShareAPassUntilTheCacheIsCleared() {
        int[] pieces = encoder.tokenize("shared").first(10);
        float[] first = encoder.states(pieces, 1);
        assertThat(encoder.states(pieces, 1)).isSameAs(first);
        Embedder.bundled().clearCache();
        assertThat(encoder.states(pieces, 1)).isNotSameAs(first).isEqualTo(first);
    }

    @Test
    void theChecksumsKnowTheGraphsThatAreCommitted(@TempDir Path folder) throws IOException {
        for (PublishedModel model : PublishedModel.values()) {
            for (String graph : model.graphs()) {
                Files.write(folder.resolve(graph + ".onnx"), PreparedModel.resource(graph + ".onnx"));
                assertThat(new PreparedModel(model, folder).checked(graph + ".onnx"))
                        .exists();
            }
        }
    }

    @Test
    void aDamagedOrForeignFileIsNamed(@TempDir Path folder) throws IOException {
        byte[] graph = PreparedModel.resource("reranker.onnx");
        graph[graph.length / 2] ^= 1;
        Files.write(folder.resolve("reranker.onnx"), graph);
        PreparedModel prepared = new PreparedModel(PublishedModel.RERANKER, folder);
        assertThatThrownBy(() -> prepared.checked("reranker.onnx"))
                .hasMessageContainingAll("ms-marco-MiniLM-L6-v2", "reranker.onnx is damaged");
        assertThat(prepared.damage()).get().asString().contains("missing");

        Files.writeString(folder.resolve("model.safetensors"), "other weights");
        assertThatThrownBy(() -> Preparation.prepare(PublishedModel.GRANITE, folder, folder.resolve("models")))
                .hasMessageContainingAll("granite", "another revision");
        assertThat(folder.resolve("models")).doesNotExist();
    }

    private static int[] ints(JsonNode array) {
        return array.valueStream().mapToInt(JsonNode::asInt).toArray();
    }
}
