package dev.memwarden.readers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.sources.ErasurePlan;
import dev.memwarden.engine.sources.ImportReport;
import dev.memwarden.engine.sources.Traces;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class Mem0ErasureTest extends StoreFixture {
    private final String user = "u-" + UUID.randomUUID();
    private final String theirs = UUID.randomUUID().toString();
    private final String others = UUID.randomUUID().toString();

    @AfterEach
    void forgetSources() {
        vault.sources().list().forEach(source -> vault.sources().remove(source.id(), Progress.NONE));
    }

    @Test
    void aStoreWithNoHistoryIsNotCleanUntilThatIsImportedAndCleanedToo() throws IOException, SQLException {
        Path history = history("home", "Has a stent");
        ImportReport store = load(qdrant("tmp", "Has a stent"));
        sql(
                history,
                "INSERT INTO history VALUES ('x', NULL, 'Fears surgery', 'ADD'), ('x', 'Fears surgery', 'Liv Ostrem fears it', 'UPDATE')");
        String erasure = erase(Subject.named("Liv Ostrem").with(Subject.Term.USER_ID, user));
        assertThat(eraseAt(store))
                .anySatisfy(result -> assertThat(result.remaining()).anyMatch(why -> why.contains("history of Mem0")));
        assertThat(obstacles(erasure)).anyMatch(why -> why.contains("history of Mem0"));
        assertThat(bytesOf(points("tmp", "mem0")) + bytesOf(points("tmp", "mem0_entities")))
                .doesNotContain("stent", user)
                .contains("Rows");

        ImportReport late = load(history);
        assertThat(held(late)).containsExactly("active Rows a gig");
        assertThat(eraseAt(late)).singleElement().matches(ErasurePlan.Result::verified);
        assertThat(bytesOf(history))
                .doesNotContain("stent", "Ostrem", "surgery")
                .contains("Rows");
        assertThat(obstacles(erasure)).isEmpty();
    }

    @Test
    void aStoreThatComesLaterShowsWhoseTheHistoryIs() throws IOException, SQLException {
        Path history = history("home", "Walks with a cane");
        ImportReport first = load(history);
        String erasure = erase(Subject.NOBODY.with(Subject.Term.USER_ID, user));
        assertThat(obstacles(erasure)).anyMatch(why -> why.contains("/tmp/qdrant"));

        ImportReport store = load(qdrant("tmp", "Walks with a cane"));
        assertThat(held(first)).containsExactly("active Rows a gig");
        assertThat(eraseAt(first)).singleElement().matches(ErasurePlan.Result::verified);
        assertThat(eraseAt(store)).isNotEmpty().allMatch(ErasurePlan.Result::verified);
        assertThat(bytesOf(history) + bytesOf(points("tmp", "mem0"))).doesNotContain("cane");
        assertThat(obstacles(erasure)).isEmpty();
    }

    @Test
    void aHistoryBesideTheStoreLosesTheDeletedMemoriesToo() throws IOException, SQLException {
        Path history = history("data", "Gudrun Eskelund sails");
        sql(
                history,
                "INSERT INTO history VALUES ('x', NULL, 'Gudrun Eskelund limps', 'ADD'), ('x', 'Gudrun Eskelund limps', NULL, 'DELETE'),"
                        + " ('" + others + "', 'Rowed with Gudrun Eskelund', 'Rows a gig', 'UPDATE')");
        ImportReport store = load(qdrant("data", "Gudrun Eskelund sails"));
        String erasure = erase(Subject.named("Gudrun Eskelund"));
        assertThat(eraseAt(store)).isNotEmpty().allMatch(ErasurePlan.Result::verified);
        assertThat(bytesOf(history)).doesNotContain("Eskelund");
        assertThat(column(history, "SELECT new_memory FROM history")).containsExactly("Rows a gig", "Rows a gig");
        assertThat(obstacles(erasure)).isEmpty();
    }

    @Test
    void aMemoryWhoseEarlierTextNamedThePersonStaysInTheStore() throws IOException, SQLException {
        Path history = history("data", "Bakes rye");
        sql(history, "UPDATE history SET old_memory = 'Rowed with Torvald Hjelm' WHERE memory_id = '" + others + "'");
        qdrant("data", "Bakes rye");
        ImportReport both = load(folder.resolve("data"));
        erase(Subject.named("Torvald Hjelm"));
        assertThat(eraseAt(both)).singleElement().matches(ErasurePlan.Result::verified);
        assertThat(bytesOf(history)).doesNotContain("Hjelm");
        assertThat(bytesOf(points("data", "mem0"))).contains("Rows a gig");
    }

    @Test
    void anEntityAndAFullTextIndexThatOutlivedTheirMemoryAreCleaned() throws IOException, SQLException {
        Path history = history("data", "Carves spoons");
        sql(
                history,
                "CREATE VIRTUAL TABLE words USING fts5 (body); INSERT INTO words VALUES ('Ansa Vuorimaa'), ('Rows a gig')");
        qdrant("data", "Carves spoons");
        point(
                "data",
                "mem0_entities",
                "stray",
                Map.of("data", "Ansa Vuorimaa", "linked_memory_ids", List.of("long gone")));
        ImportReport both = load(folder.resolve("data"));
        erase(Subject.named("Ansa Vuorimaa"));
        vault.sources().erase(plan(both), false);
        assertThat(bytesOf(history) + bytesOf(points("data", "mem0_entities"))).doesNotContainIgnoringCase("vuorimaa");
        assertThat(column(history, "SELECT body FROM words WHERE words MATCH 'gig'"))
                .hasSize(1);
        assertThat(column(points("data", "mem0_entities"), "SELECT id FROM points"))
                .containsExactly("entity");
    }

    private static List<String> obstacles(String erasure) {
        return TestVaults.services(vault).db().read(sql -> Traces.of(sql, erasure)).stream()
                .flatMap(standing -> standing.obstacles().stream())
                .filter(why -> why.contains("Mem0"))
                .toList();
    }

    private Path history(String place, String text) throws IOException, SQLException {
        Path file = Files.createDirectories(folder.resolve(place)).resolve("history.db");
        sql(
                file,
                "CREATE TABLE history (memory_id, old_memory, new_memory, event);"
                        + " INSERT INTO history VALUES ('%s', NULL, '%s', 'ADD'), ('%s', NULL, 'Rows a gig', 'ADD')"
                                .formatted(theirs, text, others));
        return file;
    }

    private Path qdrant(String place, String text) throws IOException, SQLException {
        point(place, "mem0", theirs, Map.of("data", text, "user_id", user));
        point(place, "mem0", others, Map.of("data", "Rows a gig", "user_id", "other"));
        point(
                place,
                "mem0_entities",
                "entity",
                Map.of("data", text.substring(text.lastIndexOf(' ') + 1), "linked_memory_ids", List.of(theirs)));
        Files.writeString(folder.resolve(place + "/qdrant/.lock"), "");
        return folder.resolve(place + "/qdrant");
    }

    private void point(String place, String collection, String id, Map<String, Object> payload)
            throws IOException, SQLException {
        Files.createDirectories(points(place, collection).getParent());
        sql(
                points(place, collection),
                "CREATE TABLE IF NOT EXISTS points (id TEXT PRIMARY KEY, point BLOB); INSERT INTO points VALUES ('%s', x'%s')"
                        .formatted(id, HexFormat.of().formatHex(Pickles.point(id, payload))));
    }

    private Path points(String place, String collection) {
        return folder.resolve(place + "/qdrant/collection/" + collection + "/storage.sqlite");
    }
}
