package dev.memwarden.benchmarks.faults;

import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Migrations;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.TableSeals;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A stand-in for a format 2, run by the real migration code, since no second format exists yet. It copies the memory
 * table and indexes the copy, as a step that rebuilds a table would.
 */
final class TrialMigration {
    private TrialMigration() {}

    static void upgrade(Database db, TableSeals seals) {
        List<Consumer<Sql>> steps = new ArrayList<>(Migrations.steps());
        steps.add(sql -> sql.script(
                "CREATE TABLE migrated AS SELECT * FROM memory; CREATE INDEX migrated_text ON migrated (text)"));
        Migrations.upgrade(db, seals, steps);
    }

    /** Checks that the step is wholly there or wholly absent, and takes it back. */
    static void checkAndUndo(Database db) {
        db.run(sql -> {
            boolean upgraded = sql.number("PRAGMA user_version") > Migrations.FORMAT;
            Rig.require(
                    sql.number("SELECT count(*) FROM sqlite_schema WHERE tbl_name = 'migrated'") == (upgraded ? 2 : 0)
                            && !(upgraded && sql.exists("SELECT * FROM memory EXCEPT SELECT * FROM migrated")),
                    "A migration is half there");
            sql.script("DROP TABLE IF EXISTS migrated; PRAGMA user_version = " + Migrations.FORMAT);
        });
    }
}
