package dev.memwarden.engine.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.backup.LedgerChoice;
import dev.memwarden.engine.models.Chunk;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.models.Vectors;
import dev.memwarden.engine.read.ServedLog;
import dev.memwarden.engine.read.ServedSpool;
import dev.memwarden.engine.read.Serving;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.wiring.Services;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IndexerTest {
    private static final Scope INES = Scope.ofUser("ines");

    @TempDir
    Path folder;

    @Test
    void noDeletedTermSurvivesAPurge() {
        try (Vault vault = TestVaults.open(folder)) {
            Services engine = TestVaults.services(vault);
            TestVaults.say(vault, "ines", "Lunch is at noon.");
            Memory secret = TestVaults.say(vault, "ines", "Zyxwort called.");
            String residue = "SELECT 1 FROM keyword_data WHERE instr(block, CAST('yxwort' AS BLOB))";
            engine.db()
                    .run(sql -> engine.states()
                            .remove(
                                    sql,
                                    List.of(engine.rows()
                                            .require(sql, secret.id())
                                            .row())));
            assertThat(engine.db().<Boolean>read(sql -> sql.exists(residue))).isTrue();
            engine.db().run(engine.paths().indexer()::purge);
            assertThat(engine.db().<Boolean>read(sql -> sql.exists(residue))).isFalse();
            assertThat(engine.paths().indexer().verify(Progress.NONE)).isEmpty();
        }
    }

    @Test
    void readBackOfABatchMissesNoRowThatItsKeywordsLost() {
        try (Vault vault = TestVaults.open(folder)) {
            Services engine = TestVaults.services(vault);
            List.of("The ferry leaves.", "The ferry is late.", "Quinces.", "A ferry again.")
                    .forEach(text -> TestVaults.say(vault, "ines", text));
            TestVaults.say(vault, "omar", "The ferry leaves.");
            Map<MemoryRow, String> batch = engine.db()
                    .read(sql -> engine.rows().where(sql, "true").stream()
                            .collect(Collectors.toMap(row -> row, row -> Keywords.termsOf(row.memory()))));

            assertThat(engine.db().<Boolean>read(sql -> Keywords.findsAll(sql, batch)))
                    .isTrue();
            for (MemoryRow lost : batch.keySet()) {
                boolean found = engine.db().rehearse(sql -> {
                    sql.update("DELETE FROM index_terms WHERE memory = ?", lost.row());
                    return Keywords.findsAll(sql, batch);
                });
                assertThat(found).as(lost.memory().text()).isFalse();
            }
        }
    }

    @Test
    void verifyFindsAndRebuildMendsEachKindOfDamage() {
        try (Vault vault = TestVaults.open(folder)) {
            Indexer indexer = TestVaults.services(vault).paths().indexer();
            Memory memory = TestVaults.say(vault, "ines", "The ferry leaves at dawn.");
            for (String damage : List.of(
                    "DELETE FROM index_vector",
                    "DELETE FROM index_entry",
                    "UPDATE index_vector SET vectors = zeroblob(length(vectors))",
                    "UPDATE index_entry SET status = 'deleted'",
                    "UPDATE index_terms SET terms = 'other '",
                    "INSERT INTO keyword (keyword) VALUES ('delete-all')")) {
                TestVaults.services(vault).db().run(sql -> sql.update(damage));
                assertThat(indexer.verify(Progress.NONE)).as(damage).isNotEmpty();
                indexer.rebuild(Progress.NONE);
                assertThat(indexer.verify(Progress.NONE)).as(damage).isEmpty();
                assertThat(vault.recall().search(INES, Query.of("boat")))
                        .extracting(Hit::memory)
                        .containsExactly(memory);
            }
        }
    }

    @Test
    void onlyAnOfficerChangesTheModelAndAMissingOneLeavesKeywords(@TempDir Path models) throws IOException {
        try (Vault vault = TestVaults.open(folder)) {
            TestVaults.say(vault, "ines", "The ferry leaves at dawn.");
        }
        Path model = models.resolve("other.onnx");
        List<String> steps = new ArrayList<>();
        VaultOptions options =
                TestVaults.options().withModel(model).withProgress((step, done, total) -> steps.add(step + " " + done));
        try (Vault vault = TestVaults.open(folder, options)) {
            assertThat(vault.warnings()).anyMatch(warning -> warning.contains("other.onnx"));
            assertThat(vault.recall().modelProblem()).get().asString().contains("other.onnx");
            assertThat(vault.recall().search(INES, Query.of("ferry")))
                    .singleElement()
                    .matches(Hit::relevant);
        }
        copy("/all-minilm-l6-v2-q.onnx", model);
        copy("/all-minilm-l6-v2-q-tokenizer.json", models.resolve("tokenizer.json"));
        try (Vault vault = TestVaults.open(folder, options);
                Vault running = TestVaults.open(folder)) {
            TestVaults.say(vault, "ben", "The kiln is fired on Fridays.");
            assertThat(vault.warnings()).singleElement().asString().contains("other.onnx", Embedder.BUNDLED);
            assertThat(steps).isEmpty();
            vault.backups().write(models.resolve("before.mwbackup"), Progress.NONE);
            assertThatThrownBy(() -> vault.recall().changeModel(models.resolve("absent.onnx"), Progress.NONE))
                    .hasMessageContaining("Nothing was changed");

            assertThat(vault.recall().changeModel(model, Progress.NONE)).isEqualTo(2);

            TestVaults.say(running, "ben", "The glaze arrived.");
            assertThat(running.recall().model()).isEqualTo("other.onnx");
            assertThat(vault.recall().changeModel(model, Progress.NONE)).isZero();
            running.backups().restore(models.resolve("before.mwbackup"), LedgerChoice.VAULTS_OWN, Progress.NONE);
        }
        try (Vault vault = TestVaults.open(folder)) {
            assertThat(vault.recall().model()).isEqualTo("other.onnx");
            assertThat(vault.recall()
                            .search(INES, Query.of("boat"))
                            .get(0)
                            .factors()
                            .get("meaning"))
                    .isPositive();
        }
    }

    @Test
    void whatAnotherProcessSpooledReachesTheLogOnce() {
        try (Vault vault = TestVaults.open(folder)) {
            Memory memory = TestVaults.say(vault, "ines", "The ferry leaves at dawn.");
            var delivery =
                    new ServedLog.Delivery(Instant.EPOCH, vault.actor().id(), 7, INES, List.of(memory.id()), 0, 1L);
            new ServedSpool(folder).add(delivery);
            assertThat(folder.resolve("served-spool").toFile().listFiles())
                    .singleElement()
                    .satisfies(file -> assertThat(file).content().doesNotContain("ines"));
            vault.recall().servings(memory.id());
            assertThat(vault.recall().servings(memory.id()))
                    .extracting(Serving::at)
                    .containsExactly(Instant.EPOCH);
            assertThat(folder.resolve("served-spool")).doesNotExist();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 20, 100})
    void thePrefilterKeepsTheClosestCodesHoweverFewAreAdmitted(int oneIn) {
        Random random = new Random(1);
        SignCodes codes = new SignCodes();
        List<byte[]> packed = new ArrayList<>();
        float[] vector = new float[448];
        for (int slot = 0; slot < 500; slot++) {
            IntStream.range(0, vector.length).forEach(i -> vector[i] = (float) random.nextGaussian());
            packed.add(SignCodes.pack(List.of(new Chunk(0, 0, vector))));
            codes.add(slot, packed.get(slot));
        }
        long[] query = Vectors.signs(vector);
        int[] found = Arrays.stream(codes.nearest(query, 20, slot -> slot % oneIn == 0))
                .map(slot -> SignCodes.leastDistance(packed.get(slot), query))
                .toArray();
        int[] exact = IntStream.range(0, 500 / oneIn)
                .map(i -> SignCodes.leastDistance(packed.get(oneIn * i), query))
                .sorted()
                .limit(20)
                .toArray();
        assertThat(found).isEqualTo(exact);
    }

    private static void copy(String resource, Path file) throws IOException {
        try (InputStream in = Embedder.class.getResourceAsStream(resource)) {
            Files.copy(in, file);
        }
    }
}
