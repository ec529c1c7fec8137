package dev.memwarden.engine.wiring;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.backup.BackupConnector;
import dev.memwarden.engine.connector.Connectors;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.privacy.rights.Expiry;
import dev.memwarden.engine.sources.CoveringErasures;
import dev.memwarden.engine.sources.DutyMatcher;
import dev.memwarden.engine.sources.ErasureCases;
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
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Map;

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
                engine.db(), imports(), access(), seekers(), engine.privacy().cases(), erasureCases());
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
        return parts.get(
                SourceAccess.class,
                () -> new SourceAccess(
                        engine.db(),
                        engine.audit(),
                        imports(),
                        Connectors.installed().with(new BackupConnector(engine.options())),
                        Vault::exists,
                        BackupConnector::isBackup));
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
                new PartWriter(engine.db(), engine.rows(), hash, engine.paths().writes(), records, erasureCases()),
                records,
                new SourceDutyTracker(engine.db(), engine.audit(), sourceDuties(), covering, records, engine.clock()),
                new LateKin(
                        engine.db(),
                        engine.rows(),
                        engine.lineage(),
                        sourceDuties(),
                        seekers(),
                        erasureCases(),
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
                new DutyMatcher(engine.db(), engine.seals().hash(), erasureCases()),
                sourceSearch(),
                seekers());
    }

    private ErasureCases erasureCases() {
        PrivacyWiring privacy = engine.privacy();
        return new ErasureCases() {
            @Override
            public void refreshCertificate(Sql sql, String erasure) {
                privacy.certificates().refresh(sql, erasure);
            }

            @Override
            public String masked(String text) {
                return privacy.writeGate().mask(Draft.note(text)).text();
            }

            @Override
            public boolean anyExpired(Sql sql) {
                return Expiry.refusesAny(sql);
            }

            @Override
            public boolean hasExpired(Sql sql, byte[] fingerprint) {
                return privacy.expiry().refuses(sql, fingerprint);
            }

            @Override
            public void eraseLate(Sql sql, List<MemoryRow> rows) {
                engine.states().remove(sql, rows.stream().map(MemoryRow::row).toList());
                Instant now = Instant.ofEpochMilli(engine.clock().millis());
                List<String> ids = rows.stream().map(MemoryRow::id).toList();
                privacy.ledger()
                        .append(
                                sql,
                                new LedgerEntry(
                                        Ids.random(),
                                        "",
                                        "",
                                        "",
                                        now,
                                        now,
                                        ids,
                                        List.of(),
                                        Map.of(),
                                        List.of(),
                                        List.of()));
            }

            @Override
            public void finishLate(Caller.Officer officer) {
                privacy.purge().run().ifPresent(engine.lifetime()::warn);
            }
        };
    }
}
