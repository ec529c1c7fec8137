package dev.memwarden.engine.wiring;

import dev.memwarden.engine.connector.Connectors;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.sources.CoveringErasures;
import dev.memwarden.engine.sources.DutyMatcher;
import dev.memwarden.engine.sources.ImportTable;
import dev.memwarden.engine.sources.Importer;
import dev.memwarden.engine.sources.LateKin;
import dev.memwarden.engine.sources.PartWriter;
import dev.memwarden.engine.sources.Seekers;
import dev.memwarden.engine.sources.SourceAccess;
import dev.memwarden.engine.sources.SourceDuties;
import dev.memwarden.engine.sources.SourceDutyTracker;
import dev.memwarden.engine.sources.SourceEraser;
import dev.memwarden.engine.sources.SourceRecords;
import dev.memwarden.engine.sources.SourceSearch;
import dev.memwarden.engine.sources.Sources;
import dev.memwarden.engine.sources.Undo;

/** Builds imports, and erasure at the source. */
public final class SourceWiring {
    private final Engine engine;
    private final Parts parts;

    SourceWiring(Engine engine, Parts parts) {
        this.engine = engine;
        this.parts = parts;
    }

    public SourceDuties sourceDuties() {
        return new SourceDuties(engine.db(), engine.audit(), engine.clock());
    }

    public SourceSearch sourceSearch() {
        return new SourceSearch(
                engine.db(),
                imports(),
                access(),
                seekers(),
                engine.privacy().cases(),
                engine.privacy().erasureCases());
    }

    public Sources sources(Caller caller) {
        return new Sources(
                caller,
                imports(),
                access(),
                importer(),
                eraser(),
                new Undo(engine.db(), engine.rows(), engine.states(), engine.lineage(), engine.audit()),
                engine.privacy().approvals(caller));
    }

    private ImportTable imports() {
        return new ImportTable(engine.db(), engine.rows(), engine.audit(), engine.sources(), engine.clock());
    }

    private SourceAccess access() {
        return parts.get(SourceAccess.class, () -> {
            BackupReader backups = engine.backups().create(engine.options());
            return new SourceAccess(
                    engine.db(),
                    engine.audit(),
                    imports(),
                    Connectors.installed().with(backups),
                    Opening::exists,
                    backups::recognises);
        });
    }

    private Seekers seekers() {
        return new Seekers(
                engine.db(),
                engine.rows(),
                engine.privacy().cases(),
                engine.privacy().identifierHashes(),
                access(),
                engine.clock());
    }

    private Importer importer() {
        KeyedHash hash = engine.seals().hash();
        SourceRecords records = new SourceRecords(engine.db(), engine.rows(), engine.states(), engine.audit());
        CoveringErasures covering = new CoveringErasures(
                engine.db(), engine.rows(), hash, engine.privacy().identifierHashes(), engine.clock());
        return new Importer(
                imports(),
                new PartWriter(
                        engine.db(),
                        engine.rows(),
                        hash,
                        engine.paths().writes(),
                        records,
                        engine.privacy().erasureCases()),
                records,
                new SourceDutyTracker(engine.db(), engine.audit(), sourceDuties(), covering, records, engine.clock()),
                new LateKin(
                        engine.db(),
                        engine.rows(),
                        engine.lineage(),
                        sourceDuties(),
                        seekers(),
                        engine.privacy().erasureCases(),
                        engine.clock()),
                sourceSearch(),
                engine.lifetime(),
                engine.clock());
    }

    private SourceEraser eraser() {
        return new SourceEraser(
                engine.db(),
                engine.audit(),
                imports(),
                sourceDuties(),
                new DutyMatcher(
                        engine.db(), engine.seals().hash(), engine.privacy().erasureCases()),
                sourceSearch(),
                seekers());
    }
}
