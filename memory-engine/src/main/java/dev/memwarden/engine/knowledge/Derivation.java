package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.personal.pii.Lexicon;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.OwnWords;
import dev.memwarden.engine.wiring.Engine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns into facts, in three steps that are each safe to repeat after a crash: read the claims, store the facts that
 * are new through the write path, then record the claims and settle their slots in one transaction.
 */
public final class Derivation {
    private static final int MAX_CLAIMS_A_TURN = 200;
    private static final int RESTATEMENT_CANDIDATES = 200;

    private static final Pattern WITHOUT_SUBJECT =
            Pattern.compile("(?:Lives|Works|Likes|Loves|Enjoys|Prefers|Dislikes|Hates|Speaks|Owns|Plays|Is|Has) ");

    private record Known(String object, String value) {}

    private final Engine engine;
    private final Extractor extractor;
    private final List<Statement> statements = new ArrayList<>();

    /** One batch of turns. */
    public Derivation(Engine engine) {
        this.engine = engine;
        extractor = Objects.requireNonNullElseGet(engine.options().extractor(), RuleExtractor::new);
    }

    /** Whether facts are read from such a memory. The engine's own facts and summaries only repeat their turns. */
    public static boolean isSource(Sql sql, MemoryRow row) {
        Memory memory = row.memory();
        return memory.tier() != Tier.WORKING
                && switch (memory.kind()) {
                    case Kinds.TURN, Kinds.NOTE -> true;
                    case Kinds.FACT -> !sql.exists("SELECT 1 FROM triple WHERE memory = ?", row.row());
                    default -> false;
                };
    }

    /** Asks the extractor, which may be slow and may throw. */
    public void read(MemoryRow turn) {
        List<String> again = engine.db()
                .read(sql ->
                        sql.list("SELECT wording FROM reread WHERE turn = ?", row -> row.getString(1), turn.row()));
        if (again.isEmpty() && engine.db().read(sql -> sql.exists("SELECT 1 FROM claim WHERE turn = ?", turn.row()))) {
            return;
        }
        Memory memory = turn.memory();
        Voice voice = engine.db().read(sql -> Voice.of(sql, memory));
        // Looking back through the conversation costs more than most turns, which state nothing, are worth.
        String alone = OwnWords.of(memory.text(), memory.speaker());
        List<Claim> claims = claims(memory, alone);
        if (!claims.isEmpty() && memory.kind().equals(Kinds.TURN)) {
            String own = engine.db().read(sql -> Voice.ownWords(sql, turn));
            claims = own.equals(alone) ? claims : claims(memory, own);
        }
        List<Statement> found = claims.stream()
                .limit(MAX_CLAIMS_A_TURN)
                .filter(claim -> again.isEmpty() || again.contains(claim.object()))
                .flatMap(claim -> Statement.of(turn, voice, claim).stream())
                .filter(statement -> voice != Voice.OUTSIDE || !isNewsOfTheUser(statement))
                .toList();
        found.forEach(statement -> statements.add(merged(statement)));
    }

    private List<Claim> claims(Memory memory, String text) {
        return text.isBlank() ? List.of() : extractor.extract(withSubject(memory, text), memory.time());
    }

    /** Hearsay about the user is kept only to confirm what is known of them, or to be shown as a blocked change to it. */
    private boolean isNewsOfTheUser(Statement statement) {
        FactSlot slot = statement.slot();
        return engine.db().read(sql -> {
            List<String> user = Aliases.of(sql, slot.space()).group(Entity.USER_KEY);
            boolean aboutUser = user.contains(slot.subject()) || slot.subject().startsWith(Entity.USER_KEY + "'s ");
            return aboutUser
                    && statements.stream().noneMatch(earlier -> earlier.slot().equals(slot))
                    && !sql.exists(
                            "SELECT 1 FROM claim WHERE space = ? AND subject_key IN " + Sql.LIST
                                    + " AND relation = ? AND slot = ?",
                            slot.space(),
                            user.contains(slot.subject()) ? user : List.of(slot.subject()),
                            slot.relation(),
                            slot.value());
        });
    }

    /** Other systems store facts as "Lives in Berlin", with the user understood. */
    private static String withSubject(Memory memory, String text) {
        return !memory.kind().equals(Kinds.TURN)
                        && WITHOUT_SUBJECT.matcher(text).lookingAt()
                        && !standsUnderAName(memory)
                ? Claim.USER + " " + Character.toLowerCase(text.charAt(0)) + text.substring(1)
                : text;
    }

    /** Stores the facts that the vault does not hold yet, and returns how many. */
    public int storeFacts() {
        adoptWrittenFacts();
        Map<List<Object>, Statement> missing = new LinkedHashMap<>();
        engine.db()
                .read(sql -> statements.stream()
                        .filter(statement -> statement.claim().stance() != Claim.Stance.DENIED
                                && statement.fact(sql).isEmpty())
                        .toList())
                .forEach(statement -> missing.putIfAbsent(List.of(statement.slot(), statement.value()), statement));
        Map<Draft, Statement> drafts = new LinkedHashMap<>();
        missing.values().forEach(statement -> drafts.put(statement.draft(), statement));
        List<WriteResult> results = engine.paths()
                .writes()
                .writeAll(null, List.copyOf(drafts.keySet()), (sql, draft, row) -> {
                    Statement statement = Objects.requireNonNull(drafts.get(draft));
                    if (statement.fact(sql).isPresent()) {
                        throw new VaultException(
                                VaultException.Reason.CONFLICT, "Another process has just stored this fact.");
                    }
                    statement.insertTriple(sql, row.row());
                });
        return (int) results.stream()
                .filter(result -> result instanceof WriteResult.Stored || result instanceof WriteResult.Quarantined)
                .count();
    }

    /** Links each fact to its turns and lets the newest take over. */
    public void settle(Sql sql) {
        Set<FactSlot> slots = new LinkedHashSet<>();
        for (Statement statement : statements) {
            boolean denies = statement.claim().stance() == Claim.Stance.DENIED;
            Long fact = denies ? null : statement.fact(sql).orElse(null);
            boolean turnRemains = sql.exists(
                    "SELECT 1 FROM memory WHERE row = ? AND NOT erasing",
                    statement.turn().row());
            if (turnRemains && (denies || fact != null)) {
                if (fact != null && fact != statement.turn().row()) {
                    engine.states().link(sql, fact, statement.turn().row(), Link.Relation.SUPPORTS);
                }
                if (fact == null || !Timelines.onlyConfirms(sql, statement, fact)) {
                    slots.add(statement.slot());
                }
                statement.insertClaim(sql, fact, successor(sql, statement));
                sql.update("DELETE FROM reread WHERE turn = ?", statement.turn().row());
            }
        }
        engine.knowledge().timelines().settle(sql, slots);
    }

    /** A fact whose text was edited, or that a host wrote, needs no copy if it already reads as its triple does. */
    private void adoptWrittenFacts() {
        for (Statement statement : statements) {
            Memory written = statement.turn().memory();
            if (written.kind().equals(Kinds.FACT) && written.text().equals(statement.sentence())) {
                engine.db().run(sql -> {
                    boolean free = engine.rows()
                            .byRow(sql, statement.turn().row())
                            .filter(row -> isSource(sql, row))
                            .isPresent();
                    if (free && statement.fact(sql).isEmpty()) {
                        statement.insertTriple(sql, statement.turn().row());
                    }
                });
            }
        }
    }

    private @Nullable Long successor(Sql sql, Statement ended) {
        Claim.Stance stance = ended.claim().stance();
        if (!ended.claim().exclusive() || stance == Claim.Stance.HOLDS || stance == Claim.Stance.BEGAN) {
            return null;
        }
        return statements.stream()
                .filter(other ->
                        other.turn().row() == ended.turn().row() && other.slot().equals(ended.slot()))
                .filter(other -> other.claim().stance() == Claim.Stance.BEGAN)
                .flatMap(other -> other.fact(sql).stream())
                .findFirst()
                .orElse(null);
    }

    /** The statement under the value of a fact that it restates. Dated events are told apart by their value alone. */
    private Statement merged(Statement statement) {
        if (engine.options().deduplication() != VaultOptions.Deduplication.SEMANTIC
                || !isUndated(statement.claim().object(), statement.value())
                || engine.db().read(statement::fact).isPresent()) {
            return statement;
        }
        List<Known> known = known(statement.slot());
        if (known.stream()
                .anyMatch(fact -> fact.value().equals(statement.value()) && isUndated(fact.object(), fact.value()))) {
            return statement;
        }
        return known.stream()
                .filter(fact -> isUndated(fact.object(), fact.value()))
                .filter(fact -> Restatements.same(
                        fact.object(),
                        statement.claim().object(),
                        text -> engine.paths().embeddings().embedder().embed(text)))
                .findFirst()
                .map(fact -> statement.withValue(fact.value()))
                .orElse(statement);
    }

    private static boolean isUndated(String object, String value) {
        return value.equals(Entity.keyOf(object));
    }

    private List<Known> known(FactSlot slot) {
        List<Known> known = new ArrayList<>(engine.db()
                .read(sql -> sql.list(
                        """
                SELECT object, value FROM triple t CROSS JOIN memory m ON m.row = t.memory
                WHERE t.space = ? AND subject_key = ? AND relation = ? AND NOT retracted
                    AND m.status IN ('active', 'superseded', 'archived')
                ORDER BY t.memory DESC LIMIT ?""",
                        row -> new Known(row.getString(1), row.getString(2)),
                        slot.space(),
                        slot.subject(),
                        slot.relation(),
                        RESTATEMENT_CANDIDATES)));
        for (Statement earlier : statements) {
            FactSlot other = earlier.slot();
            if (other.space() == slot.space()
                    && other.subject().equals(slot.subject())
                    && other.relation().equals(slot.relation())) {
                known.add(new Known(earlier.claim().object(), earlier.value()));
            }
        }
        return known;
    }

    /** Under the heading "Anna Berg", "Has asthma" is said of her. */
    private static boolean standsUnderAName(Memory memory) {
        Map<String, String> fields = memory.metadata();
        String title = fields.getOrDefault("type", "user").equals("user") ? null : memory.sourceId();
        return Stream.of(fields.get("heading"), fields.get("section"), fields.containsKey("description") ? title : null)
                .filter(above ->
                        above != null && !above.toLowerCase(Locale.ROOT).contains("user"))
                .flatMap(above -> Stream.of(above.toLowerCase(Locale.ROOT).split("\\P{L}+")))
                .anyMatch(word -> word.length() > 2 && (Lexicon.isGivenName(word) || !Lexicon.isOrdinary(word)));
    }
}
