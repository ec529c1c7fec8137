package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.corrections.Clause;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.FutureDates;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A memory, or a passage of one, as clauses, with what its origin lets it do to others. For one thread. */
final class Said {
    /** A statement can end only those of its own standing or a lower one. */
    enum Standing {
        /** A tool, a web page, a document that an agent read, or what the engine derived. It ends nothing. */
        HEARSAY,
        /** A note from a file, or of unknown origin. */
        FILED,
        /** An assistant's answer, which may repeat what a tool told it. */
        ANSWERED,
        /** What the user typed, an officer wrote, or the user's agent saved as a note. */
        FIRST_HAND
    }

    private static final Set<String> STATING = Set.of(Kinds.TURN, Kinds.NOTE, Kinds.FACT, "observation");
    private static final double FIRST_HAND_TRUST = 0.5;

    final MemoryRow row;
    final String text;
    final Standing standing;
    private final Function<String, List<Clause>> parser;
    private @Nullable List<Clause> clauses;
    private @Nullable String ownWords;

    Said(MemoryRow row, String text, Function<String, List<Clause>> parser) {
        this.parser = parser;
        this.row = row;
        this.text = text;
        standing = standingOf(row.memory());
    }

    Memory memory() {
        return row.memory();
    }

    Instant time() {
        return FutureDates.saidAt(memory());
    }

    List<Clause> clauses() {
        List<Clause> known = clauses;
        if (known == null) {
            known = parser.apply(text);
            clauses = known;
        }
        return known;
    }

    /** Whether the engine made it from other memories, so that it says nothing that they do not. */
    boolean isDerived() {
        return isDerived(memory());
    }

    boolean isAfter(Said other) {
        // A summary bears the date of its last turn, and may quote an earlier one.
        if (other.isDerived() && !other.memory().kind().equals(Kinds.FACT)) {
            return !time().isBefore(other.time())
                    || memory().scope().session().equals(other.memory().scope().session());
        }
        int order = time().compareTo(other.time());
        return order > 0 || (order == 0 && row.row() > other.row.row());
    }

    boolean mayEnd(Said other) {
        return standing != Standing.HEARSAY
                && standing.compareTo(other.standing) >= 0
                && (standing == Standing.FIRST_HAND || !other.isDerived())
                && isAfter(other);
    }

    boolean hasTheSpeakerOf(Said other) {
        return other.isDerived()
                ? memory().speaker() == null || other.text.startsWith(memory().speaker())
                : Objects.equals(memory().speaker(), other.memory().speaker());
    }

    /** Whether the writer said the clause as themselves, and did not paste, forward or act it. */
    boolean owns(Sql sql, Clause clause) {
        String own = ownWords;
        if (own == null) {
            own = (standing == Standing.ANSWERED ? text : Voice.ownWords(sql, row)).replace('’', '\'');
            ownWords = own;
        }
        return own.contains(clause.text());
    }

    private static boolean isDerived(Memory memory) {
        return memory.source() == null
                && !memory.kind().equals(Kinds.TURN)
                && !memory.kind().equals(Kinds.NOTE);
    }

    private static Standing standingOf(Memory memory) {
        Origin origin = memory.origin();
        boolean turn = memory.kind().equals(Kinds.TURN);
        if (!STATING.contains(memory.kind())
                || isDerived(memory)
                || origin == Origin.TOOL
                || origin == Origin.WEB
                || Origin.ofRole(memory.role()) == Origin.TOOL) {
            return Standing.HEARSAY;
        }
        if (origin.compareTo(Origin.AGENT) > 0) {
            return turn ? Standing.HEARSAY : Standing.FILED;
        }
        boolean typed = origin != Origin.AGENT;
        return typed || (!turn && memory.trust() >= FIRST_HAND_TRUST) ? Standing.FIRST_HAND : Standing.ANSWERED;
    }
}
