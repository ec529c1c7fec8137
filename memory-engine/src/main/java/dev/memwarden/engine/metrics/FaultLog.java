package dev.memwarden.engine.metrics;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.health.Probe;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Takes incidents through the spool into the vault, so that they arrive even if the vault is what failed. */
public final class FaultLog {
    private static final String SELECT = "SELECT at, kind, source, reason, count, detection_micros FROM incident ";

    private final Engine engine;

    public FaultLog(Engine engine) {
        this.engine = engine;
    }

    void add(Fault.Kind kind, String source, VaultException.Reason reason, long count, Duration detection) {
        Spool.add(engine.folder(), new Fault(engine.clock().instant(), kind, source, reason, count, detection));
    }

    void drain() {
        List<Fault> waiting = Spool.waiting(engine.folder());
        if (waiting.isEmpty()) {
            return;
        }
        // A process that could not unlock knew only its slot's id.
        Map<String, String> slots = engine.keyring().names();
        engine.db()
                .run(sql -> waiting.forEach(incident -> sql.update(
                        "INSERT OR REPLACE INTO incident VALUES (?, ?, ?, ?, ?, ?)",
                        incident.at(),
                        incident.kind(),
                        sourceOf(incident, slots),
                        incident.reason(),
                        incident.count(),
                        incident.detection().toNanos() / 1000)));
        Spool.remove(engine.folder(), waiting);
    }

    /** Newest first, with those that are still in the spool. */
    public List<Fault> since(Instant from) {
        List<Fault> all =
                new ArrayList<>(engine.db().read(sql -> sql.list(SELECT + "WHERE at >= ?", FaultLog::read, from)));
        Spool.waiting(engine.folder()).stream()
                .filter(incident -> !incident.at().isBefore(from))
                .forEach(all::add);
        all.sort(Comparator.comparing(Fault::at).reversed());
        return all;
    }

    /** Whether a write or a probe has failed its check, in any process, since a probe last passed. */
    public boolean leftOffline() {
        Instant passed =
                engine.db().read(Probe::lastPassed).map(at -> at.plusMillis(1)).orElse(Instant.EPOCH);
        for (Fault incident : since(passed)) {
            if (incident.kind() == Fault.Kind.READ_BACK_FAILED || incident.kind() == Fault.Kind.PROBE_FAILED) {
                return true;
            }
        }
        return false;
    }

    private String sourceOf(Fault incident, Map<String, String> slots) {
        String host = slots.get(incident.source());
        return host == null ? incident.source() : engine.sources().register(SourceRegistry.HOST, host);
    }

    private static Fault read(ResultSet row) throws SQLException {
        return new Fault(
                Instant.ofEpochMilli(row.getLong(1)),
                Texts.constant(Fault.Kind.class, row.getString(2)),
                row.getString(3),
                Texts.constant(VaultException.Reason.class, row.getString(4)),
                row.getLong(5),
                Duration.ofNanos(1000 * row.getLong(6)));
    }
}
