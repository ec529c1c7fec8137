package dev.memwarden.app.hosts.tools;

import static dev.memwarden.app.hosts.tools.Schema.flag;
import static dev.memwarden.app.hosts.tools.Schema.listOf;
import static dev.memwarden.app.hosts.tools.Schema.object;
import static dev.memwarden.app.hosts.tools.Schema.oneOf;
import static dev.memwarden.app.hosts.tools.Schema.optional;
import static dev.memwarden.app.hosts.tools.Schema.required;
import static dev.memwarden.app.hosts.tools.Schema.text;
import static dev.memwarden.app.hosts.tools.Schema.whole;

import dev.memwarden.app.hosts.tools.Tool.Effect;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.Turn;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.knowledge.Triple;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.working.Checkpoints;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** For a host's own code, which knows who said what. A model that had these could put words in the user's mouth. */
final class ProviderTools {
    private static final Schema.Field SESSION =
            optional("session", text("The conversation, unless one was given at launch"));
    private static final Schema.Field THREAD = required("thread", text());
    private static final int MOST_HOPS = 3;
    private static final int MOST_FACTS = 200;

    private final Vault vault;
    private final Scope scope;

    ProviderTools(Vault vault, Scope scope) {
        this.vault = vault;
        this.scope = scope;
    }

    List<Tool> tools() {
        return List.of(
                new Tool(
                        "record_turn",
                        "Record one exchange: what the user said, the tool calls and the answer.",
                        Effect.ADDS,
                        object(
                                optional("user", text()),
                                optional("assistant", text()),
                                optional(
                                        "tool_calls",
                                        listOf(object(
                                                required("tool", text()),
                                                required("arguments", text()),
                                                required("result", text()),
                                                optional("failed", flag())))),
                                optional("id", text("Your id for it, which makes a retry harmless")),
                                optional("time", text("When it happened, in ISO 8601")),
                                optional("speaker", text("The user's name, in a group chat")),
                                optional(
                                        "origin",
                                        oneOf(
                                                "Of the user's part, if no person wrote it",
                                                "agent",
                                                "tool",
                                                "document",
                                                "web",
                                                "unknown")),
                                SESSION),
                        object(required(
                                "results",
                                listOf(object(
                                        required("status", text()),
                                        optional("id", text()),
                                        optional("message", text()))))),
                        this::recordTurn),
                new Tool(
                        "record_derived",
                        "Record a fact or a summary that your own model made from stored turns. It goes when one of them does.",
                        Effect.ADDS,
                        object(
                                required("kind", oneOf("What it is", Kinds.FACT, Kinds.SUMMARY)),
                                required("text", text()),
                                required("sources", listOf(text("A turn's id")))),
                        Results.WRITE,
                        this::recordDerived),
                new NoteMirror(vault.provider(scope), vault.hosts()::digest).tool(),
                new Tool(
                        "save_checkpoint",
                        "Save a thread's state. With from, branch off an earlier checkpoint of that thread.",
                        Effect.ADDS,
                        object(THREAD, required("state", text()), optional("from", text("A checkpoint's id"))),
                        Results.WRITE,
                        this::saveCheckpoint),
                new Tool(
                        "load_checkpoint",
                        "Get the state at which a thread resumes, or that of one checkpoint.",
                        Effect.READS,
                        object(THREAD, optional("id", text())),
                        object(required("id", text()), required("state", text()), optional("parent", text())),
                        this::loadCheckpoint),
                new Tool(
                        "query_graph",
                        "Get the facts around an entity, or all facts, as they stand or stood at a date.",
                        Effect.READS,
                        object(
                                optional("entity", text()),
                                optional("hops", whole("Default 1", 1, MOST_HOPS)),
                                optional("as_of", text("An ISO 8601 date or time"))),
                        object(
                                required(
                                        "facts",
                                        listOf(object(
                                                required("id", text()),
                                                required("subject", text()),
                                                required("relation", text()),
                                                required("object", text())))),
                                required("total", whole())),
                        this::queryGraph),
                new Tool(
                        "health",
                        "Check that a write can be stored and recalled. It leaves nothing behind.",
                        Effect.READS,
                        object(),
                        object(required("pipelineActive", flag())),
                        arguments -> Reply.of(Json.object()
                                .put("pipelineActive", vault.provider(scope).validatePipeline()))));
    }

    private Reply recordTurn(Arguments arguments) {
        MemoryProvider memory = vault.provider(inSession(arguments));
        String user = PiiFinder.maskCredentials(arguments.optionalText("user").orElse(""));
        Turn turn = new Turn(
                "",
                arguments.optionalText("assistant").orElse(""),
                toolCalls(arguments),
                arguments.optionalText("id").orElse(null),
                arguments.start("time").orElse(null),
                null);
        boolean answered = !turn.assistant().isBlank() || !turn.toolCalls().isEmpty();
        if (user.isBlank() && !answered) {
            throw VaultException.badInput("Invalid arguments: give at least one of user, assistant and tool_calls.");
        }
        List<WriteResult> results = new ArrayList<>();
        if (!user.isBlank()) {
            results.add(memory.remember(usersPart(user, turn, arguments)));
        }
        if (answered) {
            results.addAll(memory.onTurnComplete(turn));
        }
        ObjectNode json = Json.object();
        results.stream().map(ProviderTools::outcome).forEach(json.putArray("results")::add);
        return Reply.of(json);
    }

    /** It is no more trusted than the least trusted of its sources, and bears the session and the date of the last. */
    private Reply recordDerived(Arguments arguments) {
        String kind = arguments.text("kind");
        List<String> ids = arguments.texts("sources").stream().distinct().toList();
        if (!List.of(Kinds.FACT, Kinds.SUMMARY).contains(kind) || ids.isEmpty()) {
            throw VaultException.badInput("Invalid arguments: give the kind fact or summary, and at least one source.");
        }
        List<Memory> sources = vault.provider(scope).getAll(ids);
        if (sources.size() < ids.size()) {
            throw new VaultException(VaultException.Reason.NOT_FOUND, "There is no memory with one of those ids.");
        }
        Memory last = Collections.max(sources, Comparator.comparing(Memory::time));
        Scope session = scope.session().equals(Scope.DEFAULT)
                ? scope.withSession(last.scope().session())
                : scope;
        return Results.write(vault.provider(session)
                .remember(Draft.of(Tier.SEMANTIC, kind, arguments.masked("text"))
                        .withOrigin(Collections.max(
                                        sources.stream().map(Memory::origin).toList())
                                .atMost(Origin.AGENT))
                        .withCreatedAt(last.time())
                        .withLinks(ids.stream().map(Link::derivedFrom).toList())));
    }

    private Scope inSession(Arguments arguments) {
        Scope wanted = arguments.optionalText("session").map(scope::withSession).orElse(scope);
        if (!scope.session().equals(Scope.DEFAULT) && !wanted.equals(scope)) {
            throw new VaultException(
                    VaultException.Reason.NOT_ALLOWED, "This server was started for one session. Leave session out.");
        }
        return wanted;
    }

    private static Draft usersPart(String text, Turn turn, Arguments arguments) {
        Origin origin = arguments
                .optionalText("origin")
                .map(word -> Texts.constant(Origin.class, word))
                .orElse(Origin.USER);
        return Draft.turn("user", text)
                .withOrigin(origin.atMost(Origin.USER))
                .withSpeaker(arguments
                        .optionalText("speaker")
                        .filter(name -> !name.isBlank())
                        .orElse(null))
                .withSourceId(turn.id() == null ? null : turn.id() + "/user")
                .withCreatedAt(turn.time());
    }

    private static List<Turn.ToolCall> toolCalls(Arguments arguments) {
        return !arguments.has("tool_calls")
                ? List.of()
                : arguments.objects("tool_calls").stream()
                        .map(call -> new Turn.ToolCall(
                                call.text("tool"), call.text("arguments"), call.text("result"), call.flag("failed")))
                        .toList();
    }

    /** One refused part does not fail the call, since the others were stored. */
    private static ObjectNode outcome(WriteResult result) {
        if (result.written().isPresent()) {
            return Results.outcome(result);
        }
        return Json.object()
                .put("status", result instanceof WriteResult.Suppressed ? "suppressed" : "rejected")
                .put("message", Results.explain(result));
    }

    private Reply saveCheckpoint(Arguments arguments) {
        Checkpoints checkpoints = vault.provider(scope).checkpoints();
        String state = arguments.text("state");
        return Results.write(
                arguments.has("from")
                        ? checkpoints.edit(checkpoint(arguments, "from").id(), state)
                        : checkpoints.save(arguments.text("thread"), state));
    }

    private Reply loadCheckpoint(Arguments arguments) {
        Checkpoints.Checkpoint checkpoint = checkpoint(arguments, "id");
        ObjectNode json = Json.object().put("id", checkpoint.id()).put("state", checkpoint.state());
        return Reply.of(checkpoint.parentId() == null ? json : json.put("parent", checkpoint.parentId()));
    }

    private Checkpoints.Checkpoint checkpoint(Arguments arguments, String idArgument) {
        Checkpoints checkpoints = vault.provider(scope).checkpoints();
        String thread = arguments.text("thread");
        return (arguments.has(idArgument) ? checkpoints.get(arguments.text(idArgument)) : checkpoints.resume(thread))
                .filter(checkpoint -> checkpoint.thread().equals(thread))
                .orElseThrow(() ->
                        new VaultException(VaultException.Reason.NOT_FOUND, "That thread has no such checkpoint."));
    }

    private Reply queryGraph(Arguments arguments) {
        Instant asOf = arguments.end("as_of").orElse(null);
        int hops = arguments.whole("hops", 1, MOST_HOPS).orElse(1);
        vault.lifecycle().consolidateFor(Duration.ofSeconds(1));
        List<Triple> triples = arguments.has("entity")
                ? vault.provider(scope).knowledge().around(scope, arguments.text("entity"), hops, asOf)
                : vault.provider(scope).knowledge().facts(scope, asOf);
        ObjectNode json = Json.object();
        ArrayNode facts = json.putArray("facts");
        triples.stream()
                .limit(MOST_FACTS)
                .forEach(triple -> facts.addObject()
                        .put("id", triple.fact().id())
                        .put("subject", triple.subject().name())
                        .put("relation", triple.relation())
                        .put("object", triple.object().name()));
        return Reply.of(json.put("total", triples.size()));
    }
}
