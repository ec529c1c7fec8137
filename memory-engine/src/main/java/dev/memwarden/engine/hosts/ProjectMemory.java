package dev.memwarden.engine.hosts;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.knowledge.Voice;
import dev.memwarden.engine.read.AgentView;
import dev.memwarden.engine.read.Doubts;
import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.recall.Briefing;
import dev.memwarden.engine.recall.Context;
import dev.memwarden.engine.recall.ContextRequest;
import dev.memwarden.engine.recall.Excerpt;
import dev.memwarden.engine.recall.FactSignals;
import dev.memwarden.engine.recall.Recall;
import dev.memwarden.engine.recall.Reviewed;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.working.AgentAccess;
import dev.memwarden.engine.working.AgentEdits;
import dev.memwarden.engine.working.AgentRecall;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an agent knows in one project: the project's own memory, and what follows its user everywhere. Outside a project
 * the two scopes are one. What is returned counts as served.
 */
public final class ProjectMemory {
    /** What {@link Hosts} needs to make one. */
    public record Parts(
            AgentView view,
            FactSignals facts,
            Function<AgentAccess, AgentRecall> searches,
            Function<Scope, AgentAccess> writers,
            boolean hostSummarises) {}

    private static final int NOTES_LOOKED_AT = 200;
    private static final int MOST_STANDING = 20;
    private static final int TURNS_LOOKED_AT = 600;
    private static final int LONGEST_STANDING = 600;
    /** The share of a budget that the user's own scope can take, where there is a project too. */
    private static final int USERS_PART = 3;

    private final Caller caller;
    private final Parts parts;
    private final Recall recall;
    private final Scope user;
    private final Scope project;

    ProjectMemory(Caller caller, Parts parts, Recall recall, Scope user, Scope project) {
        this.caller = caller;
        this.parts = parts;
        this.recall = recall;
        this.user = user;
        this.project = project;
    }

    /** Whether a note is about the user or meant for every project, and so belongs in the user's own scope. */
    public boolean followsTheUser(String note) {
        return !following(note).isEmpty();
    }

    /** Keeps what the user said for every project as notes in their own scope, derived from the turn. */
    public void share(Memory turn) {
        if (project.sameUser(user)
                || turn.origin() != Origin.USER
                || turn.status() != Status.ACTIVE
                || following(turn.text()).isEmpty()) {
            return;
        }
        Caller.Agent agent = caller.agent(turn.scope());
        String own = parts.view.read(
                agent,
                sql -> parts.view
                        .byId(sql, agent, turn.id())
                        .map(row -> Voice.ownWords(sql, row))
                        .orElse(""));
        new AgentEdits(parts.writers.apply(user.withSession(null)))
                .remember(following(own).stream()
                        .map(sentence -> Draft.note(sentence)
                                .withOrigin(Origin.USER)
                                .withCreatedAt(turn.createdAt())
                                .withLinks(List.of(Link.derivedFrom(turn.id()))))
                        .toList());
    }

    /** What memory holds on a prompt: the user's own first, then the project's. */
    public Context context(String prompt, int tokens) {
        if (project.sameUser(user)) {
            return search(user, prompt, tokens);
        }
        Context shared = tokens < USERS_PART ? Context.EMPTY : search(user, prompt, tokens / USERS_PART);
        return joined(shared, search(project, prompt, tokens - shared.tokens()));
    }

    /** {@link #context} after the user's standing rules, for a session's first prompt. */
    public Context firstContext(String prompt, int tokens) {
        Context found = context(prompt, Math.max(1, tokens - (standing().isEmpty() ? 0 : tokens / USERS_PART)));
        return joined(rules(found.memories(), Math.min(tokens / USERS_PART, tokens - found.tokens())), found);
    }

    /** For a new session: the user's standing rules, what was being done, what is open, and the decisions that stand. */
    public Context digest(int tokens) {
        Context rules = rules(List.of(), tokens / USERS_PART);
        Caller.Agent agent = caller.agent(project);
        String wanted =
                "(kind = 'turn' AND origin IN ('user', 'agent')) OR (kind = 'note' AND origin IN ('officer', 'user', 'agent'))"
                        + " OR (kind = 'tool_call' AND substr(text, 1, 10) = 'TodoWrite ')"
                        + " OR (kind = 'summary' AND tier = 'semantic'"
                        + (parts.hostSummarises ? ")" : " AND source IS NOT NULL)");
        List<Excerpt> excerpts = unsuspected(SessionDigest.of(latest(agent, wanted, TURNS_LOOKED_AT)).stream()
                .filter(excerpt -> !rules.text().contains(excerpt.text()))
                .toList());
        return joined(rules, new Briefing(parts.view, parts.facts).serve(scopes(), excerpts, tokens - rules.tokens()));
    }

    /** The best hits of both scopes, each correction before what it ended. */
    public List<Reviewed> recall(Query query) {
        List<Caller.Agent> scopes = scopes();
        List<Hit> hits = scopes.size() == 1
                ? searches(project).hits(query)
                : scopes.stream()
                        .flatMap(scope -> recall.search(scope.scope(), query).stream())
                        .sorted(Comparator.comparing(Hit::relevant)
                                .thenComparing(Hit::score)
                                .reversed())
                        .limit(query.limit())
                        .toList();
        List<Reviewed> reviewed = parts.facts.review(scopes, hits, List.of()).stream()
                .filter(hit -> !hit.needless())
                .limit(query.limit())
                .toList();
        parts.view.served(
                scopes.get(0),
                reviewed.stream()
                        .filter(hit -> scopes.size() > 1 || !hits.contains(hit.hit()))
                        .map(Reviewed::memory)
                        .toList());
        return reviewed;
    }

    /** Hits that were served by another search, in their order and with what has ended marked. */
    public List<Reviewed> marked(List<Hit> hits) {
        return parts.facts.review(scopes(), hits, List.of()).stream()
                .filter(reviewed -> hits.contains(reviewed.hit()))
                .sorted(Comparator.comparing(reviewed -> hits.indexOf(reviewed.hit())))
                .toList();
    }

    /** The scope that has the memory, in which it can be changed. The project's if neither has. */
    public Scope scopeOf(String memoryId) {
        Caller.Agent agent = caller.agent(user);
        return parts.view
                        .read(agent, sql -> parts.view.byId(sql, agent, memoryId))
                        .isPresent()
                ? user
                : project;
    }

    private Context search(Scope scope, String prompt, int tokens) {
        List<Caller.Agent> wider = scope.sameUser(user) ? List.of() : List.of(caller.agent(user));
        return searches(scope).context(ContextRequest.of(prompt).withMaxTokens(tokens), wider);
    }

    private Context rules(List<Memory> given, int tokens) {
        List<Excerpt> rules = standing().stream()
                .filter(note -> !given.contains(note))
                .map(note -> new Excerpt(note, note.text(), "everywhere"))
                .toList();
        return new Briefing(parts.view, parts.facts).serve(List.of(caller.agent(user)), unsuspected(rules), tokens);
    }

    /** Without what may be poison, or is an agent's repeat of it: no prompt is to get that unasked. */
    private List<Excerpt> unsuspected(List<Excerpt> excerpts) {
        Predicate<Excerpt> agents = excerpt -> excerpt.memory().origin().compareTo(Origin.AGENT) >= 0;
        return parts.view.read(caller.agent(user), sql -> {
            Predicate<String> echoes = excerpts.stream().anyMatch(agents) ? Doubts.echoes(sql, user) : text -> false;
            return excerpts.stream()
                    .filter(excerpt -> !Doubts.about(sql, excerpt.memory())
                            && !(agents.test(excerpt) && echoes.test(excerpt.text())))
                    .toList();
        });
    }

    /** A note that was shared from a project is the user's, whatever its words. Health comes before a liking. */
    private List<Memory> standing() {
        return latest(
                        caller.agent(user),
                        "kind = 'note' AND origin IN ('officer', 'user', 'agent') AND tier <> 'working'",
                        NOTES_LOOKED_AT)
                .stream()
                .filter(note -> note.text().length() <= LONGEST_STANDING)
                .filter(note -> note.origin() == Origin.USER
                        || !StandingStatements.in(note.text()).isEmpty())
                .sorted(Comparator.comparing(note -> !StandingStatements.isVital(note.text())))
                .limit(MOST_STANDING)
                .toList();
    }

    private List<String> following(String text) {
        return Stream.concat(
                        StandingStatements.in(text).stream(),
                        StandingStatements.correcting(
                                text,
                                () -> standing().stream().map(Memory::text).toList())
                                .stream())
                .distinct()
                .toList();
    }

    private List<Memory> latest(Caller.Agent agent, String condition, int most) {
        return parts
                .view
                .read(
                        agent,
                        sql -> parts
                                .view
                                .where(
                                        sql,
                                        agent,
                                        "row IN (SELECT row FROM memory WHERE space = ? AND +" + Visibility.CURRENT
                                                + " AND (" + condition
                                                + ") ORDER BY +row DESC LIMIT ?) ORDER BY row DESC",
                                        parts.view.space(agent),
                                        most)
                                .stream()
                                .map(MemoryRow::memory)
                                .toList())
                .stream()
                .sorted(Comparator.comparing(Memory::time).reversed())
                .toList();
    }

    private AgentRecall searches(Scope scope) {
        return parts.searches.apply(parts.writers.apply(scope));
    }

    private List<Caller.Agent> scopes() {
        return project.sameUser(user)
                ? List.of(caller.agent(project))
                : List.of(caller.agent(project), caller.agent(user));
    }

    private static Context joined(Context first, Context second) {
        return new Context(
                Stream.of(first.text(), second.text())
                        .filter(text -> !text.isEmpty())
                        .collect(Collectors.joining("\n")),
                first.tokens() + second.tokens(),
                Stream.concat(first.memories().stream(), second.memories().stream())
                        .distinct()
                        .toList());
    }
}
