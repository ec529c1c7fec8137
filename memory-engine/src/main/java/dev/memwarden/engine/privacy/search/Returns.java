package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.ledger.Cases;
import dev.memwarden.engine.ledger.Comebacks;
import dev.memwarden.engine.ledger.HeldTurns;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Pronouns;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what the write gate has held back since an erasure, by that erasure's keyed hashes. */
final class Returns {
    private final MemoryRows rows;
    private final IdentifierHashes hashes;
    private final Comebacks comebacks;

    Returns(MemoryRows rows, IdentifierHashes hashes, Comebacks comebacks) {
        this.rows = rows;
        this.hashes = hashes;
        this.comebacks = comebacks;
    }

    /** What is held on account of a request that no longer names anyone. */
    SearchResult of(Sql sql, String request) {
        List<String> erasures =
                sql.list("SELECT erasure FROM suppression WHERE request = ?", row -> row.getString(1), request);
        List<MemoryRow> held = heldSince(sql, erasures);
        List<Match> matches =
                held.stream().flatMap(row -> match(sql, row, erasures).stream()).toList();
        return new SearchResult(
                Subject.NOBODY, matches, List.of(), held.size(), sql.number("SELECT max(row) FROM memory"));
    }

    /** What is held on account of an earlier erasure of this subject, and may not name them at all. Only a copy of what it removed is certain. */
    Map<MemoryRow, Clue> since(Sql sql, Subject subject) {
        List<String> erasures = sql.list(
                "SELECT DISTINCT erasure FROM suppressed WHERE term IN " + Sql.LIST + " AND hash IN " + Sql.LIST,
                row -> row.getString(1),
                List.of(Subject.Term.values()),
                hashes.all(subject));
        Map<MemoryRow, Clue> clues = new HashMap<>();
        // With the title gone, only the ledger knows that these were matches.
        erasures.stream()
                .flatMap(erasure -> Cases.entryOf(sql, erasure).stream())
                .flatMap(entry -> rows.where(sql, "id IN " + Sql.LIST, entry.untitled()).stream())
                .forEach(row -> clues.put(row, Clue.IN_TITLE));
        for (MemoryRow row : heldSince(sql, erasures)) {
            if (!Collections.disjoint(
                    erasures,
                    comebacks.copiedFrom(sql, row.memory().text(), row.memory().scope()))) {
                clues.put(row, Clue.CAME_BACK);
            } else {
                match(sql, row, erasures)
                        .ifPresent(match -> clues.put(row, match.certain() ? Clue.LEAD : match.clue()));
            }
        }
        return clues;
    }

    private Optional<Match> match(Sql sql, MemoryRow row, List<String> erasures) {
        Memory memory = row.memory();
        List<Comebacks.Trace> traces = comebacks.in(sql, memory.text(), Fields.of(memory), memory.scope()).stream()
                .filter(trace -> erasures.contains(trace.erasure()))
                .toList();
        if (traces.isEmpty()
                && Pronouns.occurIn(memory.text())
                && !Collections.disjoint(
                        erasures, new HeldTurns(comebacks).erasuresNamedBefore(sql, memory.scope(), row.row()))) {
            return Optional.of(new Match(memory, Clue.PRONOUN, List.of()));
        }
        List<Mention> places = traces.stream()
                .flatMap(trace -> Stream.ofNullable(trace.place()))
                .toList();
        return traces.stream()
                .map(Comebacks.Trace::clue)
                .min(Comparator.naturalOrder())
                .map(clue -> clue.certain() ? Clue.CAME_BACK : clue == Clue.SHARED_NAME_PART ? Clue.SURNAME : clue)
                .map(clue -> new Match(
                        memory,
                        clue,
                        places.size() == traces.size()
                                ? places.stream().distinct().toList()
                                : List.of()));
    }

    private List<MemoryRow> heldSince(Sql sql, List<String> erasures) {
        return erasures.isEmpty()
                ? List.of()
                : rows.where(
                        sql,
                        "quarantined AND NOT erasing AND stored_at >= (SELECT min(since) FROM suppression WHERE erasure IN "
                                + Sql.LIST + ")",
                        erasures);
    }
}
