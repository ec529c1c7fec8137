package dev.memwarden.readers;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.sources.ErasurePlan;
import dev.memwarden.engine.sources.ImportReport;
import dev.memwarden.engine.sources.SourceDuties;
import dev.memwarden.engine.sources.SourceStanding;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** One vault for a test class, and a folder of sources for each test. */
abstract class SourceFixture {
    static Vault vault;

    @TempDir
    Path folder;

    @BeforeAll
    static void openVault(@TempDir Path home) {
        vault = TestVaults.open(home.resolve("vault"));
    }

    @AfterAll
    static void closeVault() {
        vault.close();
    }

    Path write(String name, String... lines) throws IOException {
        return Files.writeString(folder.resolve(name), String.join("\n", lines).replace('\'', '"'));
    }

    static void sql(Path file, String script) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(script.replace('`', '"'));
        }
    }

    static ImportReport load(Path path) {
        return vault.sources().importFrom(path, ImportOptions.defaults(), Progress.NONE);
    }

    static ImportReport sync(ImportReport earlier) {
        return vault.sources().sync(earlier.source(), Progress.NONE);
    }

    static List<MemoryRow> rows(ImportReport report) {
        String held =
                "row IN (SELECT memory FROM source_record JOIN source_part USING (source) WHERE import = ?) ORDER BY row";
        return TestVaults.services(vault)
                .db()
                .read(sql -> TestVaults.services(vault).rows().where(sql, held, report.source()));
    }

    /** Each memory of the source as "status text". */
    static List<String> held(ImportReport report) {
        return rows(report).stream()
                .map(row -> row.status() + " " + row.memory().text())
                .toList();
    }

    /** Does for the matching memories what an erasure does, and returns its id. */
    static String erase(ImportReport report, Predicate<Memory> matches) {
        String id = Ids.random();
        List<Long> going = rows(report).stream()
                .filter(row -> matches.test(row.memory()))
                .map(MemoryRow::row)
                .toList();
        TestVaults.services(vault).db().run(sql -> {
            TestVaults.services(vault).imports().sourceDuties().owe(sql, going, SourceDuties.Cause.ERASURE, id);
            TestVaults.services(vault)
                    .states()
                    .remove(sql, TestVaults.services(vault).lineage().withDependents(sql, going));
        });
        return id;
    }

    static ErasurePlan plan(ImportReport report) {
        return vault.sources().planErasure(report.source(), Progress.NONE).get(0);
    }

    static SourceStanding.State state(String erasure) {
        return TestVaults.services(vault)
                .imports()
                .sourceDuties()
                .standing(erasure)
                .get(0)
                .state();
    }

    static String bytesOf(Path file) throws IOException {
        return Files.readString(file, StandardCharsets.ISO_8859_1);
    }
}
