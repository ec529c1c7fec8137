package dev.memwarden.app.hosts.tools;

import static dev.memwarden.app.hosts.tools.Schema.flag;
import static dev.memwarden.app.hosts.tools.Schema.listOf;
import static dev.memwarden.app.hosts.tools.Schema.object;
import static dev.memwarden.app.hosts.tools.Schema.optional;
import static dev.memwarden.app.hosts.tools.Schema.required;
import static dev.memwarden.app.hosts.tools.Schema.text;
import static dev.memwarden.app.hosts.tools.Schema.whole;

import dev.memwarden.app.hosts.tools.Tool.Effect;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.hosts.AgentGraph;
import dev.memwarden.engine.hosts.AgentGraph.Added;
import dev.memwarden.engine.hosts.AgentGraph.Entity;
import dev.memwarden.engine.hosts.AgentGraph.Observations;
import dev.memwarden.engine.hosts.AgentGraph.Relation;
import dev.memwarden.engine.text.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The nine tools of MCP's reference memory server, with its arguments and results. */
final class GraphTools {
    private static final Map<String, Object> TEXTS = listOf(text());
    private static final Schema.Field ENTITIES = required(
            "entities",
            listOf(object(required("name", text()), required("entityType", text()), required("observations", TEXTS))));
    private static final Schema.Field RELATIONS = required(
            "relations",
            listOf(object(
                    required("from", text()),
                    required("to", text()),
                    required("relationType", text("A verb, such as works_at")))));
    private static final Schema.Field WARNINGS = optional("warnings", TEXTS);

    private final AgentGraph graph;

    GraphTools(AgentGraph graph) {
        this.graph = graph;
    }

    List<Tool> tools() {
        return List.of(
                new Tool(
                        "create_entities",
                        "Add people, places or things to the graph. A name that exists is skipped.",
                        Effect.ADDS,
                        object(ENTITIES),
                        object(ENTITIES, WARNINGS),
                        arguments -> added(
                                "entities", graph.createEntities(entities(arguments)), Json.mapper()::valueToTree)),
                new Tool(
                        "create_relations",
                        "Add directed relations between entities that exist. Repeats are skipped.",
                        Effect.ADDS,
                        object(RELATIONS),
                        object(RELATIONS, WARNINGS),
                        arguments -> added(
                                "relations",
                                graph.createRelations(relations(arguments), GraphTools::unknown),
                                Json.mapper()::valueToTree)),
                new Tool(
                        "add_observations",
                        "Add facts to entities that exist. Repeats are skipped.",
                        Effect.ADDS,
                        object(byEntity("observations", "contents")),
                        object(byEntity("results", "addedObservations"), WARNINGS),
                        this::addObservations),
                deleting(
                        "Entities",
                        "Delete entities by name, with their relations.",
                        required("entityNames", TEXTS),
                        arguments -> graph.deleteEntities(arguments.texts("entityNames"))),
                deleting(
                        "Observations",
                        "Delete facts from entities, by their exact text.",
                        byEntity("deletions", "observations"),
                        arguments -> graph.deleteObservations(
                                observations(arguments, "deletions", GraphTools::asGivenAndAsStored))),
                deleting(
                        "Relations",
                        "Delete relations that match exactly.",
                        RELATIONS,
                        arguments -> graph.deleteRelations(relations(arguments))),
                new Tool(
                        "read_graph",
                        "Get every entity and relation, or with a limit one page of them.",
                        Effect.READS,
                        object(
                                optional("limit", whole("How many entities at most", 1, Integer.MAX_VALUE)),
                                optional("offset", whole("How many to skip", 0, Integer.MAX_VALUE))),
                        object(
                                ENTITIES,
                                RELATIONS,
                                optional("totalEntities", whole()),
                                optional("nextOffset", whole())),
                        this::readGraph),
                reading(
                        "search_nodes",
                        "Get the entities whose name, type or facts hold the whole query, with their relations.",
                        object(required("query", text())),
                        arguments -> graph.search(arguments.text("query"))),
                reading(
                        "open_nodes",
                        "Get entities by their exact names, with their relations.",
                        object(required("names", TEXTS)),
                        arguments -> graph.open(arguments.texts("names"))));
    }

    private Reply readGraph(Arguments arguments) {
        if (!arguments.has("limit") && !arguments.has("offset")) {
            ObjectNode whole = Json.mapper().valueToTree(graph.read());
            return Reply.of(whole, Reply.indented(whole));
        }
        int offset = arguments.whole("offset", 0, Integer.MAX_VALUE).orElse(0);
        int limit = arguments.whole("limit", 1, Integer.MAX_VALUE).orElse(Integer.MAX_VALUE);
        AgentGraph.Page page = graph.read(offset, limit);
        ObjectNode json = Json.mapper().valueToTree(page.view());
        json.put("totalEntities", page.total());
        if (limit < page.total() - offset) {
            json.put("nextOffset", offset + limit);
        }
        return Reply.of(json, Reply.indented(json));
    }

    /** This goes back to the agent that sent the name, and is never logged. */
    private static RuntimeException unknown(String name) {
        return new VaultException(VaultException.Reason.NOT_FOUND, "Entity with name " + name + " not found");
    }

    private Reply addObservations(Arguments arguments) {
        Added<Observations> outcome = graph.addObservations(
                observations(arguments, "observations", item -> item.maskedTexts("contents")), GraphTools::unknown);
        return added(
                "results",
                outcome,
                one -> Json.object()
                        .put("entityName", one.entityName())
                        .set("addedObservations", Json.mapper().valueToTree(one.texts())));
    }

    private static <T> Reply added(String field, Added<T> outcome, Function<T, JsonNode> toJson) {
        ObjectNode json = Json.object();
        ArrayNode items = json.putArray(field);
        outcome.items().stream().map(toJson).forEach(items::add);
        List<String> warnings = outcome.withheld().stream()
                .map(result -> "An item is missing from the result. " + Results.explain(result))
                .distinct()
                .toList();
        if (!warnings.isEmpty()) {
            warnings.forEach(json.putArray("warnings")::add);
        }
        return new Reply(json, Reply.indented(items), warnings);
    }

    private static Tool deleting(String what, String description, Schema.Field input, Consumer<Arguments> delete) {
        Map<String, Object> output = object(required("success", flag()), required("message", text()));
        String message = what + " deleted successfully";
        return new Tool(
                "delete_" + what.toLowerCase(Locale.ROOT),
                description,
                Effect.DELETES,
                object(input),
                output,
                arguments -> {
                    delete.accept(arguments);
                    return Reply.of(Json.object().put("success", true).put("message", message), message);
                });
    }

    private static Tool reading(
            String name, String description, Map<String, Object> input, Function<Arguments, AgentGraph.View> read) {
        return new Tool(name, description, Effect.READS, input, object(ENTITIES, RELATIONS), arguments -> {
            ObjectNode view = Json.mapper().valueToTree(read.apply(arguments));
            return Reply.of(view, Reply.indented(view));
        });
    }

    private static Schema.Field byEntity(String list, String texts) {
        return required(list, listOf(object(required("entityName", text()), required(texts, TEXTS))));
    }

    private static List<Entity> entities(Arguments arguments) {
        return arguments.objects("entities").stream()
                .map(item -> new Entity(item.text("name"), item.text("entityType"), item.maskedTexts("observations")))
                .toList();
    }

    private static List<Relation> relations(Arguments arguments) {
        return arguments.objects("relations").stream()
                .map(item -> new Relation(item.text("from"), item.text("to"), item.text("relationType")))
                .toList();
    }

    private static List<Observations> observations(
            Arguments arguments, String list, Function<Arguments, List<String>> texts) {
        return arguments.objects(list).stream()
                .map(item -> new Observations(item.text("entityName"), texts.apply(item)))
                .toList();
    }

    /** An imported observation may hold a credential, and one that an agent added holds its mask. */
    private static List<String> asGivenAndAsStored(Arguments item) {
        return Stream.concat(item.texts("observations").stream(), item.maskedTexts("observations").stream())
                .distinct()
                .toList();
    }
}
