package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.corrections.Clause;
import dev.memwarden.engine.corrections.Comparison;
import dev.memwarden.engine.corrections.Ruling;
import dev.memwarden.engine.read.Doubts;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Folding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Works out, within one snapshot, which clauses later statements have ended. Nothing of it is stored, so a correction
 * counts from the moment it is written until the moment it is quarantined, deleted or erased.
 */
final class Review {
    private static final int CLAUSES_LOOKED_UP = 6;
    private static final int CLAUSES_OF_A_REMARK = 4;

    private static final String ENDED_FACTS = """
            SELECT t.object, e.turn FROM claim c JOIN triple t ON t.memory = c.fact JOIN span s ON s.fact = c.fact
            JOIN claim e ON e.id = s.ended_by WHERE c.turn = ? AND c.stance IN ('holds', 'began') AND e.turn <> c.turn""";

    /**
     * A later statement on a clause's subject.
     *
     * @param change null if it is known from the facts' timeline, which does not tell the clause
     * @param ends false if it only may have replaced the clause
     */
    record Finding(
            Clause clause,
            Said later,
            @Nullable Clause change,
            @Nullable Ruling ruling,
            boolean ends) {}

    private final Sql sql;
    private final StatementFinder finder;
    private final ToDoubleBiFunction<Said, Said> closeness;
    private final Set<Said> everywhere = new LinkedHashSet<>();
    private final Map<List<Object>, Clause> answers = new HashMap<>();

    /** @param nearby what every statement is compared with, beside the latest changes and those in its own words */
    Review(Sql sql, StatementFinder finder, ToDoubleBiFunction<Said, Said> closeness, List<Said> nearby) {
        this.sql = sql;
        this.finder = finder;
        this.closeness = closeness;
        everywhere.addAll(nearby);
        everywhere.addAll(finder.latestChanges());
    }

    /** The earliest first. */
    List<Finding> findings(Said said) {
        Set<Said> candidates = new LinkedHashSet<>(everywhere);
        if (!said.isDerived() && said.standing != Said.Standing.HEARSAY) {
            said.clauses().stream()
                    .limit(CLAUSES_LOOKED_UP)
                    .forEach(clause -> candidates.addAll(finder.laterThan(said, clause)));
            candidates.addAll(finder.beside(said, true));
        }
        List<Finding> findings = new ArrayList<>(byTimeline(said));
        for (Said later : candidates) {
            if (later.mayEnd(said)) {
                said.clauses().forEach(clause -> compare(said, clause, later).ifPresent(findings::add));
            }
        }
        findings.removeIf(finding -> isKept(said, finding.later) || Doubts.about(sql, finding.later.memory()));
        findings.stream().filter(Finding::ends).forEach(finding -> everywhere.add(finding.later));
        findings.sort(Comparator.comparing(finding -> finding.later.time()));
        return findings;
    }

    /** The clauses of a text that repeat a value which ended elsewhere. */
    List<Finding> echoes(Said said, List<Finding> ended) {
        List<Finding> echoes = new ArrayList<>();
        for (Finding finding : ended) {
            Ruling ruling = finding.ruling;
            Clause change = finding.change;
            if (ruling != null && change != null && finding.later.mayEnd(said) && !isKept(said, finding.later)) {
                boolean firstHand = said.standing == Said.Standing.FIRST_HAND;
                said.clauses().stream()
                        .filter(clause -> ruling.isEchoedBy(clause, change))
                        // The user may well have given the same value for something else.
                        .filter(clause -> !firstHand || !clause.isStated() || clause.isRequest())
                        .forEach(clause -> echoes.add(new Finding(clause, finding.later, change, null, true)));
            }
        }
        return echoes;
    }

    private Optional<Finding> compare(Said said, Clause clause, Said later) {
        Finding best = null;
        // Between two long texts nearly every clause has a look-alike, and comparing them all takes seconds.
        boolean essays = Math.min(said.clauses().size(), later.clauses().size()) > CLAUSES_OF_A_REMARK;
        for (Clause written : later.clauses()) {
            if (essays && !(written.repeatsTheSubjectOf(clause) && written.announcesChange())) {
                continue;
            }
            Clause change = inConversation(later, written);
            Ruling ruling = rule(said, clause, later, change);

            if ((said.standing == Said.Standing.FIRST_HAND ? ruling.doubts() : ruling.ends())
                    && (later.hasTheSpeakerOf(said)
                            || !(clause.isFirstPerson() || change.isFirstPerson() || said.isDerived()))
                    && later.owns(sql, change)
                    && (best == null || !best.ends)) {
                best = new Finding(
                        clause,
                        later,
                        change,
                        ruling,
                        ruling.ends() && !isAmbiguous(said, Comparison.of(clause, change, () -> 0), later, change));
            }
        }
        return Optional.ofNullable(best);
    }

    private Ruling rule(Said said, Clause clause, Said later, Clause change) {
        return Comparison.of(clause, change, () -> closeness.applyAsDouble(said, later));
    }

    /** "Make it 60" is about the last thing before it that had such a value. */
    private Clause inConversation(Said later, Clause change) {
        if (later.clauses().size() > 2 || !change.lacksASubject() || !change.announcesChange()) {
            return change;
        }
        return answers.computeIfAbsent(
                List.of(later, change),
                any -> finder.beside(later, false).stream()
                        .flatMap(before ->
                                before.clauses().stream().filter(change::rivals).reduce((one, last) -> last).stream())
                        .findFirst()
                        .map(change::answering)
                        .orElse(change));
    }

    /** By wording alone, since the embedder cannot know which of two ports is meant. */
    private boolean isAmbiguous(Said said, Ruling ruling, Said later, Clause change) {
        return ruling.couldYield()
                && finder.earlierThan(later, change).stream()
                        .filter(other -> other.standing.compareTo(said.standing) >= 0 && later.mayEnd(other))
                        .anyMatch(other -> other.clauses().stream()
                                .anyMatch(clause -> ruling.yieldsTo(Comparison.of(clause, change, () -> 0))));
    }

    /** What the extractor, which may be a host's own model, found to be replaced. */
    private List<Finding> byTimeline(Said said) {
        List<Finding> findings = new ArrayList<>();
        for (Map.Entry<String, Long> ended : sql.list(
                ENDED_FACTS, row -> Map.entry(Folding.fold(row.getString(1)), row.getLong(2)), said.row.row())) {
            finder.byRow(ended.getValue())
                    .filter(later -> later.mayEnd(said))
                    .ifPresent(later -> said.clauses().stream()
                            .filter(clause -> Folding.fold(clause.text()).contains(ended.getKey()))
                            .forEach(clause -> findings.add(new Finding(clause, later, null, null, true))));
        }
        return findings;
    }

    /** What is derived from a statement that an officer kept stays with it. */
    private boolean isKept(Said said, Said later) {
        return sql.exists(
                "SELECT 1 FROM kept_statement WHERE correction = ? AND (memory = ? OR ?)",
                later.row.row(),
                said.row.row(),
                said.standing != Said.Standing.FIRST_HAND
                        && !said.memory().kind().equals(Kinds.NOTE));
    }
}
