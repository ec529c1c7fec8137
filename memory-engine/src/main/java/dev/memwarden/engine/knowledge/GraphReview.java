package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import dev.memwarden.engine.text.DateRange;
import dev.memwarden.engine.write.WritePath;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** An officer's work on the graph: deciding blocked changes, correcting triples and merging entities. */
public final class GraphReview {
    private static final int MAX_WAITING = 1000;
    private static final int MAX_USERS = 1000;

    private final Database db;
    private final MemoryRows rows;
    private final StateChanges states;
    private final AuditChain audit;

    private final WritePath writes;
    private final Timelines timelines;

    public GraphReview(
            Database db,
            MemoryRows rows,
            StateChanges states,
            AuditChain audit,
            WritePath writes,
            Timelines timelines) {
        this.db = db;
        this.rows = rows;
        this.states = states;
        this.audit = audit;

        this.writes = writes;
        this.timelines = timelines;
    }

    List<Scope> users() {
        return db.read(sql -> sql.list(
                """
                SELECT app, tenant, user FROM (SELECT max(memory) AS latest, count(*) AS facts FROM triple GROUP BY space)
                JOIN memory ON row = latest WHERE audience = 'user' AND NOT erasing ORDER BY facts DESC, user LIMIT ?""", row -> new Scope(row.getString(1), row.getString(2), row.getString(3), null, null), MAX_USERS));
    }

    List<BlockedChange> waiting() {
        return db.read(sql -> waiting(sql, rows));
    }

    /** The blocked changes of all users, oldest first: one for each turn and slot. */
    public static List<BlockedChange> waiting(Sql sql, MemoryRows rows) {
        return sql.list(
                """
                SELECT min(id), turn, max(blocked_by), max(CASE WHEN stance IN ('holds', 'began') THEN fact END)
                FROM claim INDEXED BY claim_blocked WHERE blocked_by IS NOT NULL
                GROUP BY turn, subject_key, relation, slot ORDER BY 1 LIMIT ?""",
                row -> new BlockedChange(
                        row.getLong(1),
                        memory(sql, rows, row.getLong(2)),
                        memory(sql, rows, row.getLong(3)),
                        row.getLong(4) == 0 ? null : memory(sql, rows, row.getLong(4))),
                MAX_WAITING);
    }

    /** Lets a blocked change through, and returns the id of the memory that asked for it. */
    public String approve(Caller.Officer officer, long change) {
        return db.write(officer, sql -> decide(sql, change, Timeline.Verdict.APPROVED));
    }

    void dismiss(Caller.Officer officer, long change) {
        db.run(officer, sql -> decide(sql, change, Timeline.Verdict.DISMISSED));
    }

    private String decide(Sql sql, long change, Timeline.Verdict verdict) {
        FactSlot slot = sql.first(
                        "SELECT " + FactSlot.COLUMNS + " FROM claim WHERE id = ? AND blocked_by IS NOT NULL",
                        FactSlot::read,
                        change)
                .orElseThrow(() -> new VaultException(VaultException.Reason.NOT_FOUND, "No such change is waiting."));
        long turn = sql.number("SELECT turn FROM claim WHERE id = ?", change);
        sql.update(
                "UPDATE claim SET verdict = ? WHERE turn = ? AND subject_key = ? AND relation = ? AND slot = ?",
                verdict,
                turn,
                slot.subject(),
                slot.relation(),
                slot.value());
        MemoryRow source = rows.byRow(sql, turn).orElseThrow(MemoryRows::notFound);
        audit.append(sql, "fact.review", source, Map.of("verdict", verdict));
        timelines.settle(sql, List.of(slot));
        return source.id();
    }

    /** The corrected fact is a new version that keeps the old one's turns and dates. */
    Memory correct(String factId, Claim right, String reason) {
        String note = AuditChain.requireReason(reason);
        MemoryRow wrong = db.read(sql -> rows.require(sql, factId));
        Statement statement = db.read(sql -> restated(sql, wrong, right));
        List<Link> supports = db.read(sql -> sql.list(
                "SELECT id FROM link JOIN memory ON row = parent WHERE child = ? AND relation = 'supports' AND NOT erasing",
                row -> Link.supportedBy(row.getString(1)),
                wrong.row()));
        Draft draft =
                statement.draft().withOrigin(Origin.OFFICER).withLinks(supports).replacing(factId);
        WriteResult result = writes.write(null, draft, (sql, given, row) -> {
            Optional<Long> twin = statement.fact(sql).filter(fact -> fact != wrong.row());
            statement.insertTriple(sql, row.row());
            takeOver(sql, wrong.row(), row.row(), statement);
            twin.ifPresent(fact -> takeOver(sql, fact, row.row(), statement));
            audit.note(sql, audit.append(sql, "fact.correct", row, Map.of()), note);
            timelines.settle(sql, List.of(statement.slot()));
        });
        if (result instanceof WriteResult.Rejected rejected) {
            throw VaultException.badInput(rejected.reason());
        }
        return result.written()
                .orElseThrow(() -> new VaultException(
                        VaultException.Reason.NOT_ALLOWED,
                        "An erasure covers the corrected fact, so it was not stored."));
    }

    void merge(Caller.Officer officer, Function<Sql, UserGraph> graph, String name, String into) {
        db.run(officer, sql -> merge(sql, graph.apply(sql), name, into));
    }

    private void merge(Sql sql, UserGraph graph, String name, String into) {
        long space = graph.space();
        String root = graph.entity(into).orElseThrow(GraphReview::noSuchEntity).key();
        if (graph.entity(name).orElseThrow(GraphReview::noSuchEntity).key().equals(root)) {
            throw VaultException.badInput("Those two names already stand for one entity.");
        }
        List<String> keys = new ArrayList<>(graph.keys(name));
        for (String key : keys) {
            sql.update(
                    "INSERT OR REPLACE INTO alias (space, alias, canonical) VALUES (?, ?, ?)",
                    space,
                    key,
                    graph.keys(into).get(0));
        }
        audit.append(sql, "entity.merge", "", Map.of("names", keys.size()));
        timelines.settle(sql, Timelines.slotsOfEntities(sql, space, keys));
    }

    void separate(Caller.Officer officer, long space, String name) {
        db.run(officer, sql -> separate(sql, space, name));
    }

    private void separate(Sql sql, long space, String name) {
        List<String> keys = Aliases.of(sql, space).group(Entity.keyOf(name));
        if (sql.update("DELETE FROM alias WHERE space = ?1 AND ?2 IN (alias, canonical)", space, Entity.keyOf(name))
                == 0) {
            throw new VaultException(VaultException.Reason.NOT_FOUND, "That name was not merged with another.");
        }
        audit.append(sql, "entity.separate", "", Map.of());
        timelines.settle(sql, Timelines.slotsOfEntities(sql, space, keys));
    }

    private Statement restated(Sql sql, MemoryRow wrong, Claim right) {
        Statement statement = sql.first(
                        """
                SELECT subject_key, own, (SELECT min(date_from) FROM claim WHERE fact = memory),
                    (SELECT min(date_to) FROM claim WHERE fact = memory)
                FROM triple WHERE memory = ? AND NOT retracted""",
                        row -> {
                            Instant from = Sql.instant(row, 3);
                            DateRange when =
                                    from == null ? null : new DateRange(from, Instant.ofEpochMilli(row.getLong(4)));
                            String subject = Entity.keyOf(right.subject());
                            boolean own = subject.equals(Entity.USER_KEY)
                                    || (row.getBoolean(2) && subject.equals(row.getString(1)));
                            return Statement.about(wrong, right.withWhen(when), right.subject(), own);
                        },
                        wrong.row())
                .orElseThrow(() -> new VaultException(
                        VaultException.Reason.NOT_FOUND,
                        "That memory is not an extracted fact, or has been corrected since."));
        if (statement.sentence().equals(wrong.memory().text())) {
            throw VaultException.badInput("The correction says the same as the fact.");
        }
        return statement;
    }

    /** Moves a fact's claims to its corrected version, and settles the slot that they leave. */
    private void takeOver(Sql sql, long old, long corrected, Statement statement) {
        FactSlot slot = statement.slot();
        List<FactSlot> left =
                sql.list("SELECT " + FactSlot.COLUMNS + " FROM triple WHERE memory = ?", FactSlot::read, old);
        List<Long> turns = sql.numbers("SELECT turn FROM claim WHERE fact = ?", old);
        sql.update(
                "UPDATE OR REPLACE claim SET fact = ?, subject_key = ?, relation = ?, slot = ?, value = ?, wording = NULL WHERE fact = ?",
                corrected,
                slot.subject(),
                slot.relation(),
                slot.value(),
                statement.value(),
                old);
        sql.update(
                "UPDATE claim SET successor = ? WHERE successor = ? AND subject_key = ? AND relation = ?",
                corrected,
                old,
                slot.subject(),
                slot.relation());
        sql.update("UPDATE triple SET retracted = 1 WHERE memory = ?", old);
        turns.forEach(turn -> states.link(sql, corrected, turn, Link.Relation.SUPPORTS));
        timelines.settle(sql, left);
    }

    private static Memory memory(Sql sql, MemoryRows rows, long row) {
        return rows.byRow(sql, row).orElseThrow(MemoryRows::notFound).memory();
    }

    private static VaultException noSuchEntity() {
        return new VaultException(VaultException.Reason.NOT_FOUND, "This user's graph has no entity of that name.");
    }
}
