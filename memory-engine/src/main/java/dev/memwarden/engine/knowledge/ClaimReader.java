package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.index.Embeddings;
import dev.memwarden.engine.personal.pii.Lexicon;
import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.OwnWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what a turn states, and matches it with the facts that it restates. */
public final class ClaimReader {
    private static final int MAX_CLAIMS_A_TURN = 200;

    private static final int RESTATEMENT_CANDIDATES = 200;

    private static final Pattern WITHOUT_SUBJECT =
            Pattern.compile("(?:Lives|Works|Likes|Loves|Enjoys|Prefers|Dislikes|Hates|Speaks|Owns|Plays|Is|Has) ");

    private record Known(String object, String value) {}

    private final Database db;
    private final Extractor extractor;
    private final Embeddings embeddings;
    private final boolean mergesRestatements;

    public ClaimReader(Database db, Extractor extractor, Embeddings embeddings, boolean mergesRestatements) {
        this.db = db;
        this.extractor = extractor;
        this.embeddings = embeddings;
        this.mergesRestatements = mergesRestatements;
    }

    /** Adds what the turn states to its batch. It asks the extractor, which may be slow and may throw. */
    void read(MemoryRow turn, List<Statement> statements) {
        List<String> again = db.read(
                sql -> sql.list("SELECT wording FROM reread WHERE turn = ?", row -> row.getString(1), turn.row()));
        if (again.isEmpty() && db.read(sql -> sql.exists("SELECT 1 FROM claim WHERE turn = ?", turn.row()))) {
            return;
        }
        Memory memory = turn.memory();
        Voice voice = db.read(sql -> Voice.of(sql, memory));
        // Looking back through the conversation costs more than most turns, which state nothing, are worth.
        String alone = OwnWords.of(memory.text(), memory.speaker());
        List<Claim> claims = claims(memory, alone);
        if (!claims.isEmpty() && memory.kind().equals(Kinds.TURN)) {
            String own = db.read(sql -> Voice.ownWords(sql, turn));
            claims = own.equals(alone) ? claims : claims(memory, own);
        }
        List<Statement> found = claims.stream()
                .limit(MAX_CLAIMS_A_TURN)
                .filter(claim -> again.isEmpty() || again.contains(claim.object()))
                .flatMap(claim -> Statement.of(turn, voice, claim).stream())
                .filter(statement -> voice != Voice.OUTSIDE || !isNewHearsay(statement, statements))
                .toList();
        found.forEach(statement -> statements.add(merged(statement, statements)));
    }

    private List<Claim> claims(Memory memory, String text) {
        return text.isBlank() ? List.of() : extractor.extract(withSubject(memory, text), memory.time());
    }

    /** Whether an outside source tells something new about the user. That is dropped: hearsay may only confirm or contest a known fact. */
    private boolean isNewHearsay(Statement statement, List<Statement> statements) {
        FactSlot slot = statement.slot();
        return db.read(sql -> {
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

    /** The statement under the value of a fact that it restates. Dated events are told apart by their value alone. */
    private Statement merged(Statement statement, List<Statement> statements) {
        if (!mergesRestatements
                || !isUndated(statement.claim().object(), statement.value())
                || db.read(statement::fact).isPresent()) {
            return statement;
        }
        List<Known> known = known(statement.slot(), statements);
        if (known.stream()
                .anyMatch(fact -> fact.value().equals(statement.value()) && isUndated(fact.object(), fact.value()))) {
            return statement;
        }
        return known.stream()
                .filter(fact -> isUndated(fact.object(), fact.value()))
                .filter(fact -> Restatements.same(
                        fact.object(),
                        statement.claim().object(),
                        text -> embeddings.english().embed(text)))
                .findFirst()
                .map(fact -> statement.withValue(fact.value()))
                .orElse(statement);
    }

    private static boolean isUndated(String object, String value) {
        return value.equals(Entity.keyOf(object));
    }

    private List<Known> known(FactSlot slot, List<Statement> statements) {
        List<Known> known = new ArrayList<>(db.read(sql -> sql.list(
                """
                SELECT object, value FROM triple t CROSS JOIN memory m ON m.row = t.memory
                WHERE t.space = ? AND subject_key = ? AND relation = ? AND NOT retracted
                    AND m.%s
                ORDER BY t.memory DESC LIMIT ?""".formatted(Visibility.NOT_WITHHELD),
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
