package dev.memwarden.engine.recall;

import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.index.Terms;
import dev.memwarden.engine.index.WordClasses;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** One context from prompt to text: what to search for, which hits go in, and why the others do not. */
final class ContextBuild {
    private static final int RECENT_TURNS = 3;
    private static final int TURNS_LOOKED_AT = 12;
    private static final int TURN_LENGTH = 300;
    private static final int SPARE_HITS = 5;

    private final Engine engine;
    private final Scope scope;
    private final ContextRequest request;
    private final int limit;
    private final int budget;
    private final List<String> borrowedTurns;
    private final String query;
    private final Search search;

    ContextBuild(Engine engine, Scope scope, ContextRequest request) {
        this.engine = engine;
        this.scope = scope;
        this.request = request;
        limit = Objects.requireNonNullElse(request.limit(), engine.options().injectionLimit());
        budget =
                Objects.requireNonNullElse(request.maxTokens(), engine.options().maxTokens());
        borrowedTurns = hasTopic(request.prompt()) || request.prompt().isBlank() ? List.of() : recentTurns();
        query = borrowedTurns.isEmpty()
                ? request.prompt()
                : borrowedTurns.stream()
                        .map(turn -> Texts.head(turn, TURN_LENGTH))
                        .collect(Collectors.joining("\n"));
        Query checked = Query.of(query).withLimit(limit);
        search = new Search(engine, scope, checked.withLimit(Math.max(limit, Math.min(1000, limit + SPARE_HITS))))
                .relevantFirst();
    }

    Search search() {
        return search;
    }

    Explanation build() {
        Shortlist.Outcome found = search.forAgent();
        Assembler assembler = new Assembler(
                budget,
                Objects.requireNonNullElse(
                        request.truncation(), engine.options().truncation()));
        // The profile alone is no reason to speak up; a block or a skill is.
        List<Memory> stable = servable(request.stable());
        if (found.anyRelevant() || stable.stream().anyMatch(memory -> memory.tier() != Tier.SEMANTIC)) {
            assembler.addStable(stable);
        }
        List<Withheld> withheld = new ArrayList<>();
        List<Hit> chosen = new ArrayList<>();
        // The agent has its recent turns before it already, so they only fill what is left.
        for (Hit hit : found.hits().stream()
                .sorted(Comparator.comparing(this::isInThePrompt))
                .toList()) {
            if (!hit.relevant() || chosen.size() == limit) {
                withheld.add(
                        new Withheld(hit, hit.relevant() ? Withheld.Reason.OVER_LIMIT : Withheld.Reason.NOT_RELEVANT));
            } else if (!assembler.holds(hit.memory())) {
                chosen.add(hit);
            }
        }
        assembler.addHits(chosen);
        Context context = chosen.isEmpty() && assembler.stableTokens() == 0 ? Context.EMPTY : assembler.build();
        chosen.stream()
                .filter(hit -> !assembler.holds(hit.memory()))
                .forEach(hit -> withheld.add(new Withheld(hit, Withheld.Reason.OVER_BUDGET)));
        found.duplicates().forEach(hit -> withheld.add(new Withheld(hit, Withheld.Reason.NEAR_DUPLICATE)));
        withheld.removeIf(entry -> assembler.holds(entry.hit().memory()));
        List<Hit> given =
                chosen.stream().filter(hit -> assembler.holds(hit.memory())).toList();
        return new Explanation(context, query, given, withheld, budget, assembler.stableTokens());
    }

    private boolean isInThePrompt(Hit hit) {
        return borrowedTurns.contains(hit.memory().text())
                || hit.memory().text().equals(request.prompt());
    }

    /** Read again, since the caller's copies may be older than a quarantine or an erasure. */
    private List<Memory> servable(List<Memory> memories) {
        List<Long> spaces = engine.seals().readableSpaces(scope);
        return engine.db()
                .read(sql -> memories.stream()
                        .map(Memory::id)
                        .distinct()
                        .flatMap(id -> engine.rows().byId(sql, id).stream())
                        .filter(row -> !row.withheld()
                                && spaces.contains(row.space())
                                && engine.seals().intact(row))
                        .map(MemoryRow::memory)
                        .toList());
    }

    /** Latest first, since the model reads only the start of a long query. */
    private List<String> recentTurns() {
        List<String> turns = new ArrayList<>(request.recentTurns());
        Collections.reverse(turns);
        return (turns.isEmpty() ? storedTurns() : turns)
                .stream().filter(ContextBuild::hasTopic).limit(RECENT_TURNS).toList();
    }

    private List<String> storedTurns() {
        long space = engine.seals().space(scope, Audience.USER);
        String latest = " AND +status = 'active' ORDER BY row DESC LIMIT " + TURNS_LOOKED_AT;
        return engine.db().read(sql -> {
            List<MemoryRow> rows = engine.rows()
                    .where(sql, "space = ? AND session = ? AND +kind = 'turn'" + latest, space, scope.session());
            if (rows.isEmpty() && scope.session().equals(Scope.DEFAULT)) {
                rows = engine.rows().where(sql, "space = ? AND kind = 'turn'" + latest, space);
            }
            return rows.stream().map(row -> row.memory().text()).toList();
        });
    }

    private static boolean hasTopic(String text) {
        return Terms.of(Texts.head(text, Question.MAX_LENGTH)).stream()
                .anyMatch(term ->
                        !WordClasses.FUNCTION.contains(term.word()) && !WordClasses.FILLER.contains(term.word()));
    }
}
