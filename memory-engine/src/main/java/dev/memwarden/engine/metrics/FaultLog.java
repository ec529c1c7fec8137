package dev.memwarden.engine.metrics;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.keys.KeySlots;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes incidents through the spool into the vault, so that they arrive even if the vault is what failed. */
public final class FaultLog {
    private static final String SELECT = "SELECT at, kind, source, reason, count, detection_micros FROM incident ";

    private final Path folder;
    private final Database db;
    private final Keyring keyring;
    private final SourceRegistry sources;
    private final Clock clock;

    public FaultLog(Path folder, Database db, Keyring keyring, SourceRegistry sources, Clock clock) {
        this.folder = folder;
        this.db = db;
        this.keyring = keyring;
        this.sources = sources;
        this.clock = clock;
    }

    /** Records that a vault could not be opened. It needs no key, and never throws. */
    public static void unlockFailed(Path folder, @Nullable Credential credential, VaultException.Reason reason) {
        if (Files.exists(folder.resolve(KeySlots.FILE_NAME))) {
            String slot = credential == null ? "" : KeySlots.claimedSlot(credential);
            Spool.add(folder, new Fault(Instant.now(), Fault.Kind.UNLOCK_FAILED, slot, reason, 1, Duration.ZERO));
        }
    }

    /** When a probe last passed, in any process. */
    public Optional<Instant> lastGoodProbe() {
        return db.read(sql -> sql.first(
                "SELECT probed_at FROM gauge WHERE probed_at > 0 ORDER BY minute DESC LIMIT 1",
                row -> Instant.ofEpochMilli(row.getLong(1))));
    }

    void add(Fault.Kind kind, String source, VaultException.Reason reason, long count, Duration detection) {
        Spool.add(folder, new Fault(clock.instant(), kind, source, reason, count, detection));
    }

    void drain() {
        List<Fault> waiting = Spool.waiting(folder);
        if (waiting.isEmpty()) {
            return;
        }
        // A process that could not unlock knew only its slot's id.
        Map<String, String> slots = keyring.names();
        db.run(sql -> waiting.forEach(incident -> sql.update(
                "INSERT OR REPLACE INTO incident VALUES (?, ?, ?, ?, ?, ?)",
                incident.at(),
                incident.kind(),
                sourceOf(incident, slots),
                incident.reason(),
                incident.count(),
                incident.detection().toNanos() / 1000)));
        Spool.remove(folder, waiting);
    }

    /** Newest first, with those that are still in the spool. */
    public List<Fault> since(Instant from) {
        List<Fault> all = new ArrayList<>(db.read(sql -> sql.list(SELECT + "WHERE at >= ?", FaultLog::read, from)));
        Spool.waiting(folder).stream()
                .filter(incident -> !incident.at().isBefore(from))
                .forEach(all::add);
        all.sort(Comparator.comparing(Fault::at).reversed());
        return all;
    }

    /** Whether a write or a probe has failed its check, in any process, since a probe last passed. */
    public boolean leftOffline() {
        Instant passed = lastGoodProbe().map(at -> at.plusMillis(1)).orElse(Instant.EPOCH);
        for (Fault incident : since(passed)) {
            if (incident.kind() == Fault.Kind.READ_BACK_FAILED || incident.kind() == Fault.Kind.PROBE_FAILED) {
                return true;
            }
        }
        return false;
    }

    private String sourceOf(Fault incident, Map<String, String> slots) {
        String host = slots.get(incident.source());
        return host == null ? incident.source() : sources.register(SourceRegistry.HOST, host);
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
