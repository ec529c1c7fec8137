package dev.memwarden.benchmarks.faults;

import dev.memwarden.benchmarks.Internals;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.ErasureResult;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Specimen;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** Faults come from SQL triggers and the engine's own options, so the product needs no hook for them. */
@Command(
        name = "inject",
        description = "Fails each step of a write in turn, loudly and silently, and checks the recovery.")
final class InjectCommand implements Callable<Integer> {
    /** The tables without which a memory is not there, cannot be found, or is not on record. */
    private static final List<String> ESSENTIAL =
            List.of("memory", "index_entry", "index_vector", "index_terms", "audit");

    private int writes;
    private int faults;

    @Override
    public Integer call() throws IOException {
        try (Rig rig = new Rig()) {
            Path folder = rig.folder.resolve("vault");
            try (Vault vault = Rig.open(folder, Rig.options())) {
                failEachTable(vault);
                failCommit(vault);
                for (String table : ESSENTIAL) {
                    silently(
                            vault,
                            "drop in " + table,
                            "BEFORE INSERT ON " + table + " BEGIN SELECT RAISE(IGNORE); END");
                }
                alterOnTheWay(vault);
                Rig.write(vault, "leaver", List.of(nextKey()));
            }
            failModel(folder, rig.folder.resolve("missing.onnx"));
            failDetector(folder);
        }
        System.out.println(
                faults + " faults: each was reported on its own write, and the vault recovered and verified");
        return 0;
    }

    /** Finds the tables that a write adds to, so that a new step is covered from its first day. */
    private void failEachTable(Vault vault) {
        Rig.write(vault, "user", List.of(nextKey()));
        Map<String, Long> before = rowCounts(vault);
        Rig.write(vault, "user", List.of(nextKey()));
        rowCounts(vault).forEach((table, rows) -> {
            if (!rows.equals(before.get(table)) && !table.equals("metric")) {
                script(
                        vault,
                        "CREATE TRIGGER fault BEFORE INSERT ON " + table
                                + " BEGIN SELECT RAISE(ABORT, 'injected'); END");
                expectFailure(vault, "error in " + table, "DROP TRIGGER fault");
            }
        });
    }

    private void failCommit(Vault vault) {
        script(vault, """
                CREATE TABLE snag (memory INTEGER REFERENCES memory (row) DEFERRABLE INITIALLY DEFERRED);
                CREATE TRIGGER fault AFTER INSERT ON memory BEGIN INSERT INTO snag VALUES (-1); END""");
        expectFailure(vault, "error at commit", "DROP TRIGGER fault; DROP TABLE snag");
    }

    private void alterOnTheWay(Vault vault) {
        silently(
                vault,
                "text altered",
                "AFTER INSERT ON memory BEGIN UPDATE memory SET text = 'x' WHERE row = new.row; END");
    }

    private void silently(Vault vault, String name, String trigger) {
        script(vault, "CREATE TRIGGER fault " + trigger);
        String key = nextKey();
        VaultException failure = Rig.failureOf(() -> Rig.write(vault, "user", List.of(key)));
        Rig.require(
                !vault.health().pipelineActive(), name + ": the pipeline stayed online after: " + failure.getMessage());
        Rig.failureOf(() -> Rig.write(vault, "user", List.of(nextKey())));
        Rig.require(!vault.health().probe().pipelineActive(), name + ": a probe passed while the fault was there");
        script(vault, "DROP TRIGGER fault");
        Rig.require(vault.health().probe().pipelineActive(), name + ": no probe passed once the fault was gone");
        recover(vault, "silent " + name, key, failure);
    }

    private void expectFailure(Vault vault, String name, String undo) {
        String key = nextKey();
        VaultException failure = Rig.failureOf(() -> Rig.write(vault, "user", List.of(key)));
        script(vault, undo);
        recover(vault, name, key, failure);
    }

    private void failModel(Path folder, Path missing) {
        String key = nextKey();
        VaultException failure;
        try (Vault vault = Rig.open(folder, Rig.options().withModel(missing))) {
            failure = Rig.failureOf(() -> Rig.write(vault, "user", List.of(key)));
            Rig.require(
                    failure.getMessage().contains("missing.onnx"), "The model is not named: " + failure.getMessage());
            Rig.require(
                    !vault.recall()
                            .search(Scope.ofUser("user"), Query.of("write0"))
                            .isEmpty(),
                    "Keyword search stopped too");
            var found = vault.privacy()
                    .find(new Subject(List.of(), List.of(), List.of(), List.of("leaver")), Progress.NONE);
            ErasureResult erased = vault.privacy().erasures().erase(Order.of(found), Progress.NONE);
            Rig.require(erased.verified() && erased.erased() > 0, "Erasure stopped too");
        }
        try (Vault vault = Rig.open(folder, Rig.options())) {
            recover(vault, "model missing", key, failure);
        }
    }

    private void failDetector(Path folder) {
        try (Vault vault = Rig.open(folder, Rig.options().withDetectors(List.of(new BrokenDetector())))) {
            WriteResult result = vault.provider(Scope.ofUser("user")).remember("Held, since nothing could screen it.");
            Rig.require(result instanceof WriteResult.Quarantined, "An unscreened write was let through");
            Rig.requireSound(vault);
            report("detector throws", "held in quarantine for review");
        }
    }

    private void recover(Vault vault, String name, String key, VaultException failure) {
        Rig.require(!Rig.present(vault).contains(key), name + ": the failed write is half there");
        Rig.write(vault, "user", List.of(key));
        Rig.require(Rig.present(vault).contains(key), name + ": the write did not get in when it was sent again");
        Rig.requireSound(vault);
        report(name, failure.getMessage());
    }

    private void report(String name, String outcome) {
        faults++;
        System.out.printf("%-30s %s%n", name, outcome);
    }

    private String nextKey() {
        return "write" + writes++;
    }

    private static void script(Vault vault, String statements) {
        Internals.of(vault).db().run(sql -> sql.script(statements));
    }

    private static Map<String, Long> rowCounts(Vault vault) {
        return Internals.of(vault).db().read(sql -> {
            Map<String, Long> counts = new TreeMap<>();
            sql.list(
                            "SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
                            row -> row.getString(1))
                    .forEach(table -> counts.put(table, sql.number("SELECT count(*) FROM " + table)));
            return counts;
        });
    }

    private static final class BrokenDetector implements Detector {
        @Override
        public String name() {
            return "broken";
        }

        @Override
        public int version() {
            return 1;
        }

        @Override
        public List<Finding> inspect(Specimen specimen) {
            throw new IllegalStateException("injected");
        }
    }
}
