package dev.memwarden.engine.store;

import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryState;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.VaultException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads and writes the memory table. Reads include rows that are being erased: callers check {@code erasing}. */
public final class MemoryRows {
    private static final String COLUMNS = """
            row, id, first_id, version, space, app, tenant, user, agent, session, audience, tier, kind, key, role,
            speaker, origin, source, source_id, created_at, stored_at, importance, identity, fingerprint, seal,
            lifecycle, quarantined, restricted, held, pinned, inherited, erasing, status, own_trust, trust, parents,
            state_seal, metadata, text""";
    private static final String SELECT = "SELECT " + COLUMNS + " FROM memory WHERE ";
    private static final String BY_ID = SELECT + "id = ?";
    private static final String BY_ROW = SELECT + "row = ?";
    private static final String INSERT =
            "INSERT INTO memory (" + COLUMNS + ") VALUES (" + COLUMNS.replaceAll("\\w+", "?") + ")";

    // The driver would search the names anew for each query.
    private static final List<String> NAMES = List.of(COLUMNS.split(",\\s*"));
    private static final Map<String, Integer> POSITIONS =
            NAMES.stream().collect(Collectors.toMap(name -> name, name -> NAMES.indexOf(name) + 1));

    private final Seals seals;

    public MemoryRows(Seals seals) {
        this.seals = seals;
    }

    public Optional<MemoryRow> byId(Sql sql, String id) {
        return sql.first(BY_ID, MemoryRows::read, id);
    }

    public Optional<MemoryRow> byRow(Sql sql, long row) {
        return sql.first(BY_ROW, MemoryRows::read, row);
    }

    /** The rows that exist, in the order given. */
    public List<MemoryRow> byRows(Sql sql, Collection<Long> rows) {
        return rows.stream().flatMap(row -> byRow(sql, row).stream()).toList();
    }

    /** The memory with this id, unless it is missing or being erased. */
    public MemoryRow require(Sql sql, String id) {
        return byId(sql, id).filter(row -> !row.erasing()).orElseThrow(MemoryRows::notFound);
    }

    public static VaultException notFound() {
        return new VaultException(VaultException.Reason.NOT_FOUND, "There is no memory with that id.");
    }

    /** The rows that meet a condition, which may end in ORDER BY and LIMIT. */
    public List<MemoryRow> where(Sql sql, String condition, @Nullable Object... arguments) {
        return sql.list(SELECT + condition, MemoryRows::read, arguments);
    }

    public Optional<MemoryRow> first(Sql sql, String condition, @Nullable Object... arguments) {
        return sql.first(SELECT + condition, MemoryRows::read, arguments);
    }

    /** {@link #where}, one row at a time. */
    public void each(Sql sql, String condition, Consumer<MemoryRow> visitor, @Nullable Object... arguments) {
        sql.each(SELECT + condition, row -> visitor.accept(read(row)), arguments);
    }

    /** The last row that was stored for this very record. */
    public Optional<MemoryRow> byFingerprint(Sql sql, Draft draft, byte[] fingerprint) {
        return first(
                sql,
                "space = ? AND session = ? AND fingerprint = ? ORDER BY row DESC",
                seals.space(draft.scope(), draft.audience()),
                draft.scope().session(),
                fingerprint);
    }

    /** Every version of a memory, oldest first. */
    public List<MemoryRow> versions(Sql sql, String firstId) {
        return where(sql, "id = ?1 OR (first_id = ?1 AND version > 1) ORDER BY version", firstId);
    }

    /** Whether a later version exists that is not in quarantine. */
    public boolean hasLiveSuccessor(Sql sql, Memory memory) {
        return sql.exists(
                "SELECT 1 FROM memory WHERE first_id = ? AND version > 1 AND version > ? AND NOT quarantined",
                memory.firstId(),
                memory.version());
    }

    /** Whether it is an old version of a memory that is now deleted or restricted, which withholds its past too. */
    public boolean withdrawn(Sql sql, Memory memory) {
        return memory.state().lifecycle() == Status.SUPERSEDED
                && sql.number("""
                        SELECT lifecycle = 'deleted' OR restricted FROM memory
                        WHERE first_id = ? AND version > 1 AND version > ? AND NOT quarantined
                        ORDER BY version DESC LIMIT 1""", memory.firstId(), memory.version()) == 1;
    }

    /** Empty if the database did not take the row. */
    Optional<MemoryRow> insert(Sql sql, MemoryRow unstored) {
        long number = 1 + sql.number("SELECT seq FROM sqlite_sequence WHERE name = 'memory'");
        MemoryRow numbered = unstored.with(number, unstored.seal(), unstored.stateSeal());
        MemoryRow row = numbered.with(number, seals.content(numbered), seals.state(numbered));
        Memory memory = row.memory();
        Scope scope = memory.scope();
        MemoryState state = memory.state();
        int inserted = sql.update(
                INSERT,
                number,
                memory.id(),
                memory.firstId(),
                memory.version(),
                row.space(),
                scope.app(),
                scope.tenant(),
                scope.user(),
                scope.agent(),
                scope.session(),
                memory.audience(),
                memory.tier(),
                memory.kind(),
                memory.key(),
                memory.role(),
                memory.speaker(),
                memory.origin(),
                memory.source(),
                memory.sourceId(),
                memory.createdAt(),
                memory.storedAt(),
                memory.importance(),
                row.identity(),
                row.fingerprint(),
                row.seal(),
                state.lifecycle(),
                state.quarantined(),
                state.restricted(),
                state.held(),
                state.pinned(),
                state.inherited(),
                row.erasing(),
                row.status(),
                row.ownTrust(),
                memory.trust(),
                row.parents(),
                row.stateSeal(),
                FlatJson.object(memory.metadata()),
                memory.text());
        return inserted == 1 ? Optional.of(row) : Optional.empty();
    }

    MemoryRow updateField(Sql sql, MemoryRow before, String field, String value) {
        Map<String, String> metadata = new TreeMap<>(before.memory().metadata());
        metadata.put(field, value);
        sql.update("UPDATE memory SET metadata = ? WHERE row = ?", FlatJson.object(metadata), before.row());
        // Here too a broken seal stays broken.
        if (MessageDigest.isEqual(before.seal(), seals.content(before))) {
            sql.update(
                    "UPDATE memory SET seal = ? WHERE row = ?",
                    seals.content(byRow(sql, before.row()).orElseThrow()),
                    before.row());
        }
        return byRow(sql, before.row()).orElseThrow();
    }

    MemoryRow updateStanding(Sql sql, MemoryRow before, MemoryRow after) {
        // A broken seal stays broken, or any later change would launder the tampering.
        boolean wasIntact = MessageDigest.isEqual(before.stateSeal(), seals.state(before));
        MemoryRow row = after.with(after.row(), after.seal(), wasIntact ? seals.state(after) : new byte[1]);
        MemoryState state = row.state();
        sql.update(
                """
                UPDATE memory SET lifecycle = ?, quarantined = ?, restricted = ?, held = ?, pinned = ?, inherited = ?,
                    erasing = ?, status = ?, own_trust = ?, trust = ?, parents = ?, state_seal = ?
                WHERE row = ?""",
                state.lifecycle(),
                state.quarantined(),
                state.restricted(),
                state.held(),
                state.pinned(),
                state.inherited(),
                row.erasing(),
                row.status(),
                row.ownTrust(),
                row.memory().trust(),
                row.parents(),
                row.stateSeal(),
                row.row());
        return row;
    }

    private static MemoryRow read(ResultSet row) throws SQLException {
        try {
            return new MemoryRow(
                    row.getLong(column("row")),
                    row.getLong(column("space")),
                    memory(row),
                    row.getBytes(column("identity")),
                    row.getBytes(column("fingerprint")),
                    row.getBoolean(column("erasing")),
                    text(row, "status"),
                    row.getDouble(column("own_trust")),
                    row.getInt(column("parents")),
                    row.getBytes(column("seal")),
                    row.getBytes(column("state_seal")));
        } catch (IllegalArgumentException notOurWords) {
            throw SqlFaults.damaged(null);
        }
    }

    private static Memory memory(ResultSet row) throws SQLException {
        Scope scope = new Scope(
                text(row, "app"), text(row, "tenant"), text(row, "user"), text(row, "agent"), text(row, "session"));
        MemoryState state = new MemoryState(
                Status.valueOf(constant(row, "lifecycle")),
                row.getBoolean(column("quarantined")),
                row.getBoolean(column("restricted")),
                row.getBoolean(column("held")),
                row.getBoolean(column("pinned")),
                Status.valueOf(constant(row, "inherited")));
        return new Memory(
                text(row, "id"),
                text(row, "first_id"),
                row.getInt(column("version")),
                Tier.valueOf(constant(row, "tier")),
                text(row, "kind"),
                textOrNull(row, "key"),
                text(row, "text"),
                FlatJson.fields(text(row, "metadata")),
                scope,
                Audience.valueOf(constant(row, "audience")),
                textOrNull(row, "role"),
                textOrNull(row, "speaker"),
                Origin.valueOf(constant(row, "origin")),
                textOrNull(row, "source"),
                textOrNull(row, "source_id"),
                Sql.instant(row, column("created_at")),
                Instant.ofEpochMilli(row.getLong(column("stored_at"))),
                row.getInt(column("importance")),
                state,
                row.getDouble(column("trust")));
    }

    private static String constant(ResultSet row, String name) throws SQLException {
        return text(row, name).toUpperCase(Locale.ROOT);
    }

    private static String text(ResultSet row, String name) throws SQLException {
        String text = textOrNull(row, name);
        if (text == null) {
            throw SqlFaults.damaged(null);
        }
        return text;
    }

    // The driver's getString calls back into Java for a buffer each time, which was most of the cost of a row.
    private static @Nullable String textOrNull(ResultSet row, String name) throws SQLException {
        byte[] bytes = row.getBytes(column(name));
        return bytes == null ? null : new String(bytes, StandardCharsets.UTF_8);
    }

    private static int column(String name) {
        return Objects.requireNonNull(POSITIONS.get(name));
    }
}
