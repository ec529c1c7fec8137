package dev.memwarden.app.hosts.tools;

import static dev.memwarden.app.hosts.tools.Schema.listOf;
import static dev.memwarden.app.hosts.tools.Schema.object;
import static dev.memwarden.app.hosts.tools.Schema.oneOf;
import static dev.memwarden.app.hosts.tools.Schema.optional;
import static dev.memwarden.app.hosts.tools.Schema.required;
import static dev.memwarden.app.hosts.tools.Schema.text;

import dev.memwarden.app.hosts.tools.Tool.Effect;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.hosts.Hosts;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** MemGPT's tools, under the names and arguments that agents written for it use. */
final class MemGptTools {
    private static final String TAGS = "tags";
    private static final String DATE = "An ISO 8601 date or time";

    private final MemoryProvider memory;
    private final Hosts hosts;
    private final Reach reach;

    MemGptTools(MemoryProvider memory, Hosts hosts, Reach reach) {
        this.reach = reach;
        this.hosts = hosts;
        this.memory = memory;
    }

    List<Tool> tools() {
        Schema.Field label = required("label", text("The block, such as human or persona"));
        Schema.Field tags = optional(TAGS, listOf(text()));
        return List.of(
                new Tool(
                        "core_memory_append",
                        "Add a line to a block that is in every context. When it is full, its oldest lines are archived.",
                        Effect.ADDS,
                        object(label, required("content", text())),
                        Results.WRITE,
                        arguments -> Results.write(
                                memory.blocks().append(arguments.text("label"), arguments.masked("content")))),
                new Tool(
                        "core_memory_replace",
                        "Replace text that occurs exactly once in a block. Empty new_content removes it.",
                        Effect.REPLACES,
                        object(label, required("old_content", text()), required("new_content", text())),
                        Results.WRITE,
                        arguments -> Results.write(memory.blocks()
                                .replace(
                                        arguments.text("label"),
                                        arguments.text("old_content"),
                                        arguments.masked("new_content")))),
                new Tool(
                        "archival_memory_insert",
                        "Save a passage to long-term memory.",
                        Effect.ADDS,
                        object(required("content", text()), tags),
                        Results.WRITE,
                        this::insert),
                new Tool(
                        "archival_memory_search",
                        "Search saved passages and facts by meaning and keywords.",
                        Effect.READS,
                        object(
                                required("query", text()),
                                tags,
                                optional("tag_match_mode", oneOf("Default any", "any", "all")),
                                Results.limitField("top_k"),
                                optional("start_datetime", text(DATE)),
                                optional("end_datetime", text(DATE))),
                        Results.MEMORIES,
                        this::searchArchive),
                new Tool(
                        "conversation_search",
                        "Search past messages. With no query, gives the latest.",
                        Effect.READS,
                        object(
                                optional("query", text()),
                                optional("roles", listOf(oneOf("Who spoke", "assistant", "user", "tool"))),
                                Results.limitField("limit"),
                                optional("start_date", text(DATE)),
                                optional("end_date", text(DATE))),
                        Results.MEMORIES,
                        this::searchConversation));
    }

    private Reply insert(Arguments arguments) {
        Draft draft = Draft.note(arguments.text("content")).withOrigin(Origin.AGENT);
        List<String> tags = arguments.optionalTexts(TAGS);
        return Results.write(
                memory.remember(tags.isEmpty() ? draft : draft.withMetadata(TAGS, String.join("\n", tags))));
    }

    private Reply searchArchive(Arguments arguments) {
        List<String> wanted = arguments.optionalTexts(TAGS);
        boolean all = arguments.word("tag_match_mode", "any", "all").equals(Optional.of("all"));
        Predicate<Memory> tagged = found -> {
            List<String> tags = found.metadata().getOrDefault(TAGS, "").lines().toList();
            return wanted.isEmpty() || (all ? tags.containsAll(wanted) : !Collections.disjoint(tags, wanted));
        };
        Query query =
                Query.of(arguments.text("query")).withTier(Tier.SEMANTIC).withLimit(Results.limit(arguments, "top_k"));
        return search(query, tagged.and(within(arguments, "start_datetime", "end_datetime")));
    }

    private Reply searchConversation(Arguments arguments) {
        List<String> roles = arguments.optionalTexts("roles");
        Predicate<Memory> spokenBy = found -> roles.isEmpty() || (found.role() != null && roles.contains(found.role()));
        Query query = Query.of(arguments.optionalText("query").orElse(""))
                .withKind(Kinds.TURN)
                .withLimit(Results.limit(arguments, "limit"));
        return search(query, spokenBy.and(within(arguments, "start_date", "end_date")));
    }

    private Reply search(Query query, Predicate<Memory> wanted) {
        List<Hit> hits = reach.scopes().stream()
                .flatMap(scope -> hosts.recall(scope, query.withArchived(true), wanted).stream())
                .sorted(Comparator.comparing(Hit::score).reversed())
                .limit(query.limit())
                .toList();
        return Results.hits(reach.memory().marked(hits));
    }

    private static Predicate<Memory> within(Arguments arguments, String start, String end) {
        Instant from = arguments.start(start).orElse(Instant.MIN);
        Instant to = arguments.end(end).orElse(Instant.MAX);
        return found -> !found.time().isBefore(from) && !found.time().isAfter(to);
    }
}
