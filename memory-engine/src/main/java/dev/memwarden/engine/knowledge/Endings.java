package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.corrections.Clause;
import dev.memwarden.engine.corrections.Clauses;
import dev.memwarden.engine.corrections.Comparison;
import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import java.util.ArrayList;
import java.util.List;

/** Ends the writer's facts that a turn replaces in words which the extractor does not tie to them: "I retired". */
final class Endings {
    private static final int FACTS_LOOKED_AT = 200;
    private static final String FACTS = """
            SELECT subject, relation, object, slot, value FROM triple t CROSS JOIN memory m ON m.row = t.memory
            WHERE t.space = ? AND subject_key = ? AND relation NOT IN %s AND NOT retracted AND m.%s
            ORDER BY +t.memory DESC LIMIT ?""".formatted(Sql.LIST, Visibility.CURRENT);

    private Endings() {}

    /** @param batch what this turn and those before it state, which may not be stored yet */
    static List<Statement> of(Sql sql, MemoryRow turn, List<Statement> batch) {
        Said said = new Said(turn, turn.memory().text(), Clauses::of);
        List<Clause> changes =
                said.standing.compareTo(Said.Standing.FILED) < 0 || said.standing == Said.Standing.ANSWERED
                        ? List.of()
                        : said.clauses().stream().filter(Clause::mayCorrect).toList();
        if (changes.isEmpty()) {
            return List.of();
        }
        return Statement.of(turn, Voice.of(sql, turn.memory()), Claim.of(Claim.SPEAKER, Relations.NAME, Claim.ANY))
                .stream()
                .flatMap(writer -> denials(sql, turn, writer.claim().subject(), batch).stream())
                .filter(denial -> batch.stream()
                        .noneMatch(other ->
                                other.turn().row() == turn.row() && other.slot().equals(denial.slot())))
                .filter(denial ->
                        changes.stream().anyMatch(change -> ends(change, denial.claim()) && said.owns(sql, change)))
                .distinct()
                .toList();
    }

    private static boolean ends(Clause change, Claim fact) {
        return Clauses.of(Relations.sentence(Claim.USER, fact.relation(), fact.object(), null)).stream()
                .anyMatch(stated -> Comparison.of(stated, change, () -> 0).ends());
    }

    /** A denial of each lasting fact about the subject. */
    private static List<Statement> denials(Sql sql, MemoryRow turn, String subject, List<Statement> batch) {
        String key = Entity.keyOf(subject);
        List<Statement> denials = new ArrayList<>(sql.list(
                FACTS,
                row -> Statement.ending(
                        turn,
                        new Claim(
                                row.getString(1),
                                row.getString(2),
                                row.getString(3),
                                Claim.Stance.DENIED,
                                row.getString(4).isEmpty(),
                                null),
                        row.getString(5)),
                turn.space(),
                key,
                Relations.events(),
                FACTS_LOOKED_AT));
        batch.stream()
                .filter(other -> other.turn().space() == turn.space()
                        && other.slot().subject().equals(key))
                .filter(other -> other.claim().stance() != Claim.Stance.DENIED
                        && !Relations.isEvent(other.claim().relation()))
                .forEach(other -> denials.add(Statement.ending(
                        turn, other.claim().withStance(Claim.Stance.DENIED).withWhen(null), other.value())));
        return denials;
    }
}
