package dev.memwarden.engine.recall;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.corrections.Clause;
import dev.memwarden.engine.corrections.Clauses;
import dev.memwarden.engine.index.Terms;
import dev.memwarden.engine.index.WordClasses;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.read.AgentView;
import dev.memwarden.engine.read.Doubts;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.text.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** From a prompt to its context: what to search for, which hits go in, and why the others do not. */
public final class ContextBuilder {
    private static final int RECENT_TURNS = 3;
    private static final int TURNS_LOOKED_AT = 12;
    private static final int TURN_LENGTH = 300;
    private static final int SPARE_HITS = 5;

    /** What holds where a request leaves it open. */
    public record Defaults(int limit, int maxTokens, Truncation truncation) {}

    private record Built(Explanation explanation, Search search) {}

    private final AgentView view;
    private final Ranker ranker;
    private final FactSignals facts;
    private final Defaults defaults;

    public ContextBuilder(AgentView view, Ranker ranker, FactSignals facts, Defaults defaults) {
        this.view = view;
        this.ranker = ranker;
        this.facts = facts;
        this.defaults = defaults;
    }

    /**
     * Builds the context, and logs what it holds as served.
     *
     * @param wider other scopes whose corrections count: for a project, its user's
     */
    public Explanation serve(Caller.Agent agent, ContextRequest request, List<Caller.Agent> wider) {
        Built built = build(agent, request, wider);
        List<Memory> memories = built.explanation.context().memories();
        List<Hit> given = built.explanation.given();
        int stable = memories.size() - given.size();
        List<String> ids = Stream.concat(
                        memories.stream().limit(stable), given.stream().map(Hit::memory))
                .map(Memory::id)
                .toList();
        view.served(agent, ids, stable, built.search.sketch(), built.search.rowsRead);
        return built.explanation;
    }

    /** Logs nothing. A person is also told what matched, and is withheld by its status. */
    Explanation explain(Caller.Agent agent, ContextRequest request, Caller.@Nullable Inspector person) {
        Built built = build(agent, request, List.of());
        Explanation result = built.explanation;
        if (person == null) {
            return result;
        }
        Stream<Withheld> byStatus = ranker.inactive(person, built.search).stream()
                .filter(hit -> hit.relevant() && !result.context().memories().contains(hit.memory()))
                .map(hit -> new Withheld(hit, Withheld.Reason.STATUS));
        return new Explanation(
                result.context(),
                result.query(),
                result.given(),
                Stream.concat(byStatus, result.withheld().stream()).toList(),
                result.budget(),
                result.stableTokens());
    }

    private Built build(Caller.Agent agent, ContextRequest request, List<Caller.Agent> wider) {
        int limit = Objects.requireNonNullElse(request.limit(), defaults.limit);
        int budget = Objects.requireNonNullElse(request.maxTokens(), defaults.maxTokens);
        String prompt = request.prompt();
        List<String> borrowed = hasTopic(prompt) || prompt.isBlank() ? List.of() : recentTurns(agent, request);
        String query = borrowed.isEmpty()
                ? prompt
                : borrowed.stream().map(turn -> Texts.head(turn, TURN_LENGTH)).collect(Collectors.joining("\n"));
        Query checked = Query.of(query).withLimit(limit);
        Search search =
                ranker.start(agent, checked.withLimit(Math.min(1000, limit + SPARE_HITS)), Signal.weights(), true);
        List<Memory> stable = stable(agent, request);
        Shortlist.Outcome found = withPlainAnswers(ranker.rank(search), query);
        Assembler assembler =
                new Assembler(budget, Objects.requireNonNullElse(request.truncation(), defaults.truncation));
        Predicate<Hit> inThePrompt = hit ->
                borrowed.contains(hit.memory().text()) || hit.memory().text().equals(prompt);
        List<Withheld> withheld = new ArrayList<>();
        List<Hit> best = new ArrayList<>();
        // The agent has its recent turns before it already, so they only fill what is left.
        for (Hit hit : found.hits().stream()
                .sorted(Comparator.comparing(inThePrompt::test))
                .toList()) {
            if (hit.relevant() && hit.doubtful()) {
                withheld.add(new Withheld(hit, Withheld.Reason.DOUBTFUL));
            } else if (!hit.relevant() || best.size() == limit) {
                withheld.add(
                        new Withheld(hit, hit.relevant() ? Withheld.Reason.OVER_LIMIT : Withheld.Reason.NOT_RELEVANT));
            } else if (!stable.contains(hit.memory())) {
                best.add(hit);
            }
        }
        List<Caller.Agent> scopes =
                Stream.concat(Stream.of(agent), wider.stream()).toList();
        // The profile alone is no reason to speak up; a block or a skill is.
        if (found.anyRelevant() || stable.stream().anyMatch(memory -> memory.tier() != Tier.SEMANTIC)) {
            assembler.addStable(withoutEndedFacts(scopes, stable, found.hits()));
        }
        // A fact of the profile that found no room there can still come as a hit.
        found.hits().stream()
                .filter(hit -> hit.fitsAPrompt() && stable.contains(hit.memory()) && !assembler.holds(hit.memory()))
                .limit(limit - best.size())
                .forEach(best::add);
        List<Reviewed> reviewed = new ArrayList<>();
        for (Reviewed one : facts.review(scopes, best, found.hits())) {
            if (one.needless() || reviewed.size() == limit) {
                withheld.add(new Withheld(
                        one.hit(), one.needless() ? Withheld.Reason.OUTDATED : Withheld.Reason.OVER_LIMIT));
            } else {
                reviewed.add(one);
            }
        }
        assembler.addHits(reviewed);
        List<Hit> chosen = reviewed.stream().map(Reviewed::hit).toList();
        Context context = chosen.isEmpty() && assembler.stableTokens() == 0 ? Context.EMPTY : assembler.build();
        chosen.stream()
                .filter(hit -> !assembler.holds(hit.memory()))
                .forEach(hit -> withheld.add(new Withheld(hit, Withheld.Reason.OVER_BUDGET)));
        found.duplicates().forEach(hit -> withheld.add(new Withheld(hit, Withheld.Reason.NEAR_DUPLICATE)));
        withheld.removeIf(entry -> assembler.holds(entry.hit().memory()));
        Set<String> seen = new HashSet<>();
        List<Hit> given = chosen.stream()
                .filter(hit ->
                        assembler.holds(hit.memory()) && seen.add(hit.memory().id()))
                .toList();
        return new Built(new Explanation(context, query, given, withheld, budget, assembler.stableTokens()), search);
    }

    /** A short statement can lie far from its question in meaning: "Who reviews my pull request?", "Dmitri does the reviews". */
    private static Shortlist.Outcome withPlainAnswers(Shortlist.Outcome found, String query) {
        List<Clause> asked = Clauses.of(Texts.head(query, TURN_LENGTH));
        Predicate<Hit> answers = hit -> hit.passage().length() <= TURN_LENGTH
                && (hit.memory().origin() == Origin.USER || hit.memory().kind().equals(Kinds.NOTE))
                && Clauses.of(hit.passage()).stream()
                        .anyMatch(clause -> asked.stream().anyMatch(clause::answers));
        return new Shortlist.Outcome(
                found.hits().stream()
                        .map(hit -> !hit.relevant() && answers.test(hit)
                                ? new Hit(hit.memory(), hit.score(), hit.factors(), true, hit.passage(), hit.doubtful())
                                : hit)
                        .toList(),
                found.duplicates());
    }

    /** Consolidation may not have read the correction of a fact yet. */
    private List<Memory> withoutEndedFacts(List<Caller.Agent> scopes, List<Memory> stable, List<Hit> nearby) {
        List<Hit> profile = stable.stream()
                .filter(memory -> memory.kind().equals(Kinds.FACT))
                .map(fact -> new Hit(fact, 0, Map.of(), true, fact.text()))
                .toList();
        List<Memory> ended = facts.review(scopes, profile, nearby).stream()
                .filter(Reviewed::needless)
                .map(Reviewed::memory)
                .toList();
        return stable.stream().filter(memory -> !ended.contains(memory)).toList();
    }

    /** Blocks, the profile, then the host's own choices, which are read again: its copies may be older than a quarantine. */
    private List<Memory> stable(Caller.Agent agent, ContextRequest request) {
        return view.read(
                agent,
                sql -> Stream.concat(
                                view.blocks(sql, agent, null).stream()
                                        .filter(block -> !block.memory().text().isBlank()),
                                Stream.concat(facts.profile(agent).stream(), request.stable().stream())
                                        .flatMap(memory -> view.byId(sql, agent, memory.id()).stream()))
                        .map(MemoryRow::memory)
                        .distinct()
                        .filter(memory -> !Doubts.about(sql, memory))
                        .toList());
    }

    /** Latest first, since the model reads only the start of a long query. */
    private List<String> recentTurns(Caller.Agent agent, ContextRequest request) {
        List<String> turns = new ArrayList<>(request.recentTurns());
        Collections.reverse(turns);
        return (turns.isEmpty() ? storedTurns(agent) : turns)
                .stream().filter(ContextBuilder::hasTopic).limit(RECENT_TURNS).toList();
    }

    private List<String> storedTurns(Caller.Agent agent) {
        long space = view.space(agent);
        String session = agent.scope().session();
        String latest = " AND +status = 'active' ORDER BY row DESC LIMIT " + TURNS_LOOKED_AT;
        return view.read(agent, sql -> {
            List<MemoryRow> rows =
                    view.where(sql, agent, "space = ? AND session = ? AND +kind = 'turn'" + latest, space, session);
            if (rows.isEmpty() && session.equals(Scope.DEFAULT)) {
                rows = view.where(sql, agent, "space = ? AND kind = 'turn'" + latest, space);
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
