package dev.memwarden.engine.sources;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.approval.Act;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import dev.memwarden.readers.format.Formats;
import dev.memwarden.readers.format.PostgresTables;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Other systems' memory: imports it, keeps up with it, and carries an erasure back to it. Only {@link #erase} ever
 * changes a source. Bad input does not throw: it is in the report.
 */
public final class Sources {
    private static final char[] NO_SECRET = {};

    private final Engine engine;
    private final ImportTable catalog;

    public Sources(Engine engine) {
        this.engine = engine;
        this.catalog = new ImportTable(engine);
    }

    /** Each format's title by its name, which {@link ImportOptions#withFormat} takes. */
    public static Map<String, String> formats() {
        Map<String, String> titles = new LinkedHashMap<>();
        Formats.all().stream()
                .filter(format -> !format.id().equals(PostgresTables.ID))
                .forEach(format -> titles.put(format.id(), format.title()));
        return titles;
    }

    /** Shows how the start of a source would be understood, and stores nothing. */
    public ImportPreview preview(Locator locator, ImportOptions options, Progress progress) {
        engine.requireOfficer();
        Target target = locator.target(engine, options);
        try (Opened opened = open(target, locator.secret(), progress)) {
            return ImportPreview.of(target, opened, progress);
        }
    }

    /** Imports a file, a folder or an archive. */
    public ImportReport importFrom(Path path, ImportOptions options, Progress progress) {
        return importFrom(Locator.of(path), options, progress);
    }

    /** A cancelled import keeps what it has stored. Importing the same again stores nothing new. */
    public ImportReport importFrom(Locator locator, ImportOptions options, Progress progress) {
        engine.requireOfficer();
        Target target = locator.target(engine, options);
        ImportReport report = run(target, locator.secret(), false, progress);
        if (locator.kind() == SourceInfo.Kind.POSTGRES && !report.formats().isEmpty()) {
            catalog.keepPassword(target.id(), locator.secret());
        }
        return report;
    }

    /** Reads a source again. What it no longer holds becomes deleted, and a record that had to go is confirmed gone. */
    public ImportReport sync(String id, Progress progress) {
        return sync(id, NO_SECRET, progress);
    }

    /** {@link #sync} of a backup, whose secret is not kept, or of a server whose password has changed. */
    public ImportReport sync(String id, char[] secret, Progress progress) {
        engine.requireOfficer();
        return run(catalog.target(id).located(engine), secret, true, progress);
    }

    /** Everything that was imported, the latest first. */
    public List<SourceInfo> list() {
        engine.requirePerson();
        return catalog.list();
    }

    /** The id that an import of this path has, or would get. */
    public String idOf(Path path) {
        return Locator.of(path).target(engine, ImportOptions.defaults()).id();
    }

    /** The import to which a memory's {@link Memory#source} belongs. */
    public Optional<String> importOf(String source) {
        engine.requirePerson();
        return engine.db()
                .read(sql ->
                        sql.first("SELECT import FROM source_part WHERE source = ?", row -> row.getString(1), source));
    }

    /** Where each source holds the memory, such as "line 12", by the source's id. */
    public Map<String, String> placesOf(String memoryId) {
        engine.requirePerson();
        return engine
                .db()
                .read(sql -> sql.list(
                        "SELECT r.source, r.place FROM memory m JOIN source_record r ON r.memory = m.row WHERE m.id = ? AND NOT m.erasing",
                        row -> Map.entry(row.getString(1), row.getString(2)),
                        memoryId))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** What the latest import or sync added, changed and removed: up to the limit of each. */
    public List<SourceChange> changes(String id, int limit) {
        engine.requirePerson();
        return engine.db().read(sql -> SourceChange.ofRun(engine, sql, ImportTable.latestRun(sql, id), limit));
    }

    /** The source's memories that have a finding or are in quarantine, the least trusted first. */
    public List<Memory> suspects(String id, int limit) {
        engine.requirePerson();
        return catalog.suspects(id, limit);
    }

    /** Takes back the latest import or sync that changed anything, and returns how many memories went. */
    public long undo(String id, Progress progress) {
        return takeBack(id, false, progress);
    }

    /** Takes back every import and sync of the source, and forgets it, with any password. */
    public long remove(String id, Progress progress) {
        return takeBack(id, true, progress);
    }

    /** Reads the source, and shows for each of its files what an erasure or a poisoning still has to be carried to. */
    public List<ErasurePlan> planErasure(String id, Progress progress) {
        engine.requireOfficer();
        Target target = catalog.target(id).located(engine);
        try (Opened opened = openToErase(target)) {
            return new SourceEraser(engine, target, opened).plans(progress);
        }
    }

    /**
     * Erases what the plan shows, all of it or none, and reads the source again to verify. It fails with a conflict if
     * a record has changed since.
     *
     * @param mayLock whether a server's tables may be locked while they are rewritten (VACUUM FULL)
     */
    public ErasurePlan.Result erase(ErasurePlan plan, boolean mayLock) {
        engine.requireOfficer();
        engine.privacy()
                .approvals(engine.caller())
                .require(
                        Act.ERASE_AT_SOURCE,
                        Texts.count(plan.items().size(), "record", "records") + " in " + plan.name(),
                        plan.source(),
                        new TreeSet<>(plan.tokens()));
        Target target = catalog.target(plan.importId()).located(engine);
        try (Opened opened = openToErase(target)) {
            return new SourceEraser(engine, target, opened).erase(plan, mayLock);
        }
    }

    /** The tables that the database user may read. */
    public List<String> tablesOf(Locator server) {
        engine.requireOfficer();
        return server(server.target(engine, ImportOptions.defaults()), server.secret())
                .tables();
    }

    public boolean connectionsAllowed() {
        engine.requirePerson();
        return PostgresPart.isAllowed(engine);
    }

    /** With connections forbidden, nothing in the product opens a socket. */
    public void allowConnections(boolean allowed) {
        engine.requireOfficer();
        engine.db().run(sql -> {
            Settings.put(sql, PostgresPart.FORBIDDEN, allowed ? null : "true");
            engine.audit().append(sql, "source.allow_connections", "", Map.of("allowed", allowed));
        });
    }

    private long takeBack(String id, boolean all, Progress progress) {
        engine.requireOfficer();
        Target target = catalog.target(id);
        List<Long> runs = engine.db()
                .read(sql -> sql.numbers("SELECT id FROM source_run WHERE import = ? ORDER BY id", target.id()));
        engine.privacy()
                .approvals(engine.caller())
                .require(
                        Act.UNDO_IMPORT,
                        (all ? "Every import of " : "The latest import of ") + target.location(),
                        target.id(),
                        all,
                        runs);
        return new Undo(engine, target.id(), progress).run(all);
    }

    private ImportReport run(Target target, char[] secret, boolean sync, Progress progress) {
        try (Opened opened = open(target, secret, progress)) {
            return engine.db().importing(() -> new ImportRun(engine, target, sync, progress).over(opened));
        }
    }

    /** A backup cannot be opened without its secret, and a server not while that is forbidden: the list still can. */
    private Opened openToErase(Target target) {
        boolean closed = target.kind() == SourceInfo.Kind.BACKUP
                || (target.kind() == SourceInfo.Kind.POSTGRES && !PostgresPart.isAllowed(engine));
        return closed ? Opened.refusal("") : open(target, NO_SECRET, Progress.NONE);
    }

    private Opened open(Target target, char[] secret, Progress progress) {
        return switch (target.kind()) {
            case FILE ->
                Opened.files(Path.of(target.location()), target.options().encoding());
            case BACKUP -> BackupPart.open(engine, Path.of(target.location()), secret, progress);
            case POSTGRES -> new Opened(List.of(server(target, secret)), List.of(), List.of(), () -> {});
        };
    }

    private PostgresPart server(Target target, char[] secret) {
        String password = secret.length > 0 ? new String(secret) : catalog.password(target.id());
        return new PostgresPart(engine, PostgresAddress.parse(target.location()), password);
    }
}
