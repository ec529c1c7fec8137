package dev.memwarden.app.cli.recall;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.MemoryJson;
import dev.memwarden.app.cli.ScopedCommand;
import dev.memwarden.app.messages.Messages;
import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.connector.DateOrder;
import dev.memwarden.engine.recall.Reviewed;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.readers.input.Dates;
import dev.memwarden.readers.input.Input;
import dev.memwarden.readers.input.JsonLines;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "recall",
        preprocessor = QueryWords.class,
        description = "Show what an agent in a scope would be served. It does not count as a use.")
final class RecallCommand extends ScopedCommand {
    @Parameters(arity = "0..*", paramLabel = "QUERY", description = "What to recall.")
    private List<String> words = new ArrayList<>();

    @Option(
            names = "--queries",
            paramLabel = "FILE",
            description = "JSON Lines of {query, user}; - for standard input.")
    private @Nullable Path queries;

    @Option(names = "--limit", paramLabel = "N", description = "The most hits. Default: 10.")
    private int limit = 10;

    @Option(names = "--tier", paramLabel = "TIER", description = "working, episodic, semantic or procedural.")
    private @Nullable Tier tier;

    @Option(names = "--kind", paramLabel = "KIND", description = "Such as turn, fact or summary.")
    private @Nullable String kind;

    @Option(names = "--as-of", paramLabel = "DATE", description = "What held at that time.")
    private @Nullable String asOf;

    @Option(names = "--archived", description = "Search archived memories too.")
    private boolean archived;

    @Option(names = "--explain", description = "Show each hit's score by factor.")
    private boolean explain;

    private int refused;

    @Override
    protected int run(Vault vault) {
        if ((queries == null) == words.isEmpty()) {
            throw wrongUsage("Give either a query or --queries FILE.");
        }
        if (limit < 1 || limit > 1000) {
            throw wrongUsage("--limit must be from 1 to 1000.");
        }
        if (queries == null) {
            recall(vault, scopeOptions().scope(), String.join(" ", words));
        } else {
            Input input = queries.toString().equals("-")
                    ? Input.of("standard input", terminal().in())
                    : Input.of(queries);
            JsonLines.read(input, line -> recallLine(vault, line), this::refuse);
        }
        vault.recall().modelProblem().ifPresent(problem -> out().note("Warning: " + Messages.keywordsOnly(problem)));
        return refused == 0 ? ExitStatus.DONE : ExitStatus.INPUT_REFUSED;
    }

    private void recallLine(Vault vault, JsonLines.Line line) {
        JsonNode value = line.value();
        String query = field(value, "query", null);
        if (query == null) {
            refuse(line.place(), "it has no \"query\"");
            return;
        }
        Scope given = scopeOptions().scope();
        out().line("\n" + Texts.line(query, 200));
        recall(
                vault,
                new Scope(
                        field(value, "app", given.app()),
                        field(value, "tenant", given.tenant()),
                        field(value, "user", given.user()),
                        field(value, "agent", given.agent()),
                        field(value, "session", given.session())),
                query);
    }

    /** A refused line still gets a line of output, so that the answers stay in step with the questions. */
    private void refuse(String place, String reason) {
        refused++;
        out().note("Refused " + place + ": " + reason);
        ObjectNode json = Json.object().putNull("query").put("where", place).put("error", reason);
        json.putArray("hits");
        out().json(json);
    }

    private void recall(Vault vault, Scope scope, String text) {
        Instant then = asOf == null ? null : Dates.parse(asOf, DateOrder.UNKNOWN);
        String wantedKind = kind == null ? null : kind.toLowerCase(Locale.ROOT);
        List<Hit> hits = vault.recall().search(scope, new Query(text, limit, tier, wantedKind, then, archived));
        Map<Hit, List<Reviewed.Part>> ended = ended(vault, scope, hits, then);
        if (out().isJson()) {
            ObjectNode json = Json.object().put("query", text);
            ArrayNode list = json.putArray("hits");
            hits.forEach(hit -> list.add(toJson(vault, hit, ended.getOrDefault(hit, List.of()))));
            out().json(json);
        } else if (hits.isEmpty()) {
            out().line("Nothing recalled. A part of the scope that is left out, such as --user, means \"default\".");
        }
        out().table(
                        List.of("SCORE", "ID", "WHEN (UTC)", "KIND", "TEXT"),
                        hits,
                        hit -> List.of(
                                hit.score(),
                                hit.memory().id(),
                                hit.memory().time(),
                                hit.memory().kind(),
                                (hit.doubtful() ? "[doubtful] " : "")
                                        + (ended.containsKey(hit) ? "[outdated] " : "")
                                        + hit.passage()));
        if (explain && !hits.isEmpty()) {
            out().line("");
            out().table(
                            Stream.concat(Stream.of("ID"), hits.get(0).factors().keySet().stream())
                                    .map(name -> name.toUpperCase(Locale.ROOT))
                                    .toList(),
                            hits,
                            hit -> Stream.<Object>concat(Stream.of(hit.memory().id()), hit.factors().values().stream())
                                    .toList());
        }
    }

    /** The parts that had ended by then, of the hits that have any. */
    private static Map<Hit, List<Reviewed.Part>> ended(
            Vault vault, Scope scope, List<Hit> hits, @Nullable Instant then) {
        Map<Hit, List<Reviewed.Part>> ended = new HashMap<>();
        for (Reviewed reviewed : vault.hosts().project(scope, scope).marked(hits)) {
            for (Reviewed.Part part : reviewed.parts()) {
                Instant until = part.until();
                if (until != null && (then == null || !until.isAfter(then))) {
                    ended.computeIfAbsent(reviewed.hit(), any -> new ArrayList<>())
                            .add(part);
                }
            }
        }
        return ended;
    }

    private static ObjectNode toJson(Vault vault, Hit hit, List<Reviewed.Part> ended) {
        ObjectNode json = MemoryJson.of(vault, hit.memory())
                .put("score", hit.score())
                .put("relevant", hit.relevant())
                .put("doubtful", hit.doubtful());
        ArrayNode parts = json.putArray("ended");
        ended.forEach(part -> parts.addObject().put("text", part.text()).put("until", String.valueOf(part.until())));
        hit.factors().forEach(json.putObject("factors")::put);
        return hit.passage().equals(hit.memory().text()) ? json : json.put("passage", hit.passage());
    }

    /** Also under the name that the import format gives it, such as user_id. */
    private static @Nullable String field(JsonNode line, String name, @Nullable String otherwise) {
        JsonNode value = line.has(name) ? line.path(name) : line.path(name + "_id");
        return value.isValueNode() && !value.isNull() ? value.asString() : otherwise;
    }
}
