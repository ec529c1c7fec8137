package dev.memwarden.engine.ledger;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Pronouns;
import dev.memwarden.engine.store.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Knows which conversations have just named an erased person, so that a following "she" is held too. */
public final class HeldTurns {
    private static final int MOST_CONVERSATIONS = 1000;
    private static final String LATEST = """
            SELECT row, text, quarantined FROM memory WHERE session = ? AND row < ? AND space =
            (SELECT space FROM memory WHERE user = ? AND agent = ? AND tenant = ? AND app = ? LIMIT 1)
            ORDER BY row DESC LIMIT ?""";

    private record Turn(long row, String text, boolean held) {}

    /** A held turn of a batch that is not stored yet, as long as the conversation's newest row is still that one. */
    private record Unstored(long newest, int turnsLeft) {}

    private final Comebacks comebacks;
    private final Map<Scope, Unstored> unstored = new HashMap<>();

    public HeldTurns(Comebacks comebacks) {
        this.comebacks = comebacks;
    }

    /** Takes every turn that is about to be stored, and says whether it goes on from a held one. */
    public synchronized boolean goesOn(Sql sql, Draft turn, List<Comebacks.Trace> traces) {
        Scope scope = turn.scope();
        Unstored earlier = unstored.remove(scope);
        if (!comebacks.anyInForce(sql)) {
            return false;
        }
        if (traces.stream().anyMatch(HeldTurns::names)) {
            if (unstored.size() >= MOST_CONVERSATIONS) {
                unstored.clear();
            }
            unstored.put(scope, new Unstored(newest(sql, scope), Pronouns.TURNS));
            return false;
        }
        boolean inBatch = earlier != null && earlier.newest == newest(sql, scope);
        if (earlier != null && inBatch && earlier.turnsLeft > 1) {
            unstored.put(scope, new Unstored(earlier.newest, earlier.turnsLeft - 1));
        }
        return Pronouns.occurIn(turn.text())
                && (inBatch || !erasuresNamedBefore(sql, scope, Long.MAX_VALUE).isEmpty());
    }

    /** The erasures whose subject a held turn names, among the few before that row. */
    public Set<String> erasuresNamedBefore(Sql sql, Scope scope, long row) {
        return latest(sql, scope, row).stream()
                .filter(Turn::held)
                .flatMap(turn -> comebacks.in(sql, turn.text, List.of(), scope).stream())
                .filter(HeldTurns::names)
                .map(Comebacks.Trace::erasure)
                .collect(Collectors.toSet());
    }

    /** A copy of an erased text has no place, and names nobody. */
    private static boolean names(Comebacks.Trace trace) {
        return trace.place() != null && (!trace.slight() || trace.clue() == Clue.SHORT_FORM);
    }

    private static long newest(Sql sql, Scope scope) {
        return latest(sql, scope, Long.MAX_VALUE).stream()
                .mapToLong(Turn::row)
                .max()
                .orElse(0);
    }

    private static List<Turn> latest(Sql sql, Scope scope, long before) {
        return sql.list(
                LATEST,
                row -> new Turn(row.getLong(1), row.getString(2), row.getBoolean(3)),
                scope.session(),
                before,
                scope.user(),
                scope.agent(),
                scope.tenant(),
                scope.app(),
                Pronouns.TURNS);
    }
}
