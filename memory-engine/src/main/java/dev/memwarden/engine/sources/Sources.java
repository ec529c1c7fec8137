package dev.memwarden.engine.sources;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.Internal;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.sources.format.ImportOptions;
import dev.memwarden.engine.wiring.Engine;
import java.nio.file.Path;
import java.util.List;

/** Other systems' memory: imports it, keeps up with it, and carries an erasure back to it. */
@Api
public final class Sources {
    private final Engine engine;
    private final Catalog catalog;

    @Internal
    public Sources(Engine engine) {
        this.engine = engine;
        this.catalog = new Catalog(engine);
    }

    /**
     * Imports a file, a folder or an archive, and never changes it. Bad input does not throw: it is in the report. A
     * cancelled import keeps what it has stored.
     */
    public ImportReport importFrom(Path path, ImportOptions options, Progress progress) {
        engine.requireOfficer();
        Target target = Target.of(engine, SourceInfo.Kind.FILE, Target.locationOf(path), options);
        try (Opened opened = Opened.files(Path.of(target.location()))) {
            return new ImportRun(engine, target, false, progress).over(opened);
        }
    }

    /** Everything that was imported, the latest first. */
    public List<SourceInfo> list() {
        engine.requirePerson();
        return catalog.list();
    }
}
