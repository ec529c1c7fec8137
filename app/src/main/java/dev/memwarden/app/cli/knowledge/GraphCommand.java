package dev.memwarden.app.cli.knowledge;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.GroupCommand;
import dev.memwarden.app.cli.Output;
import dev.memwarden.app.cli.ScopedCommand;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.knowledge.Claim;
import dev.memwarden.engine.knowledge.Community;
import dev.memwarden.engine.knowledge.Entity;
import dev.memwarden.engine.knowledge.Knowledge;
import dev.memwarden.engine.knowledge.Triple;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "graph",
        description = "Query a user's entity graph, summarise its communities, and merge entities.",
        subcommands = {
            GraphCommand.Show.class,
            GraphCommand.Entities.class,
            GraphCommand.Communities.class,
            GraphCommand.Merge.class,
            GraphCommand.Separate.class
        })
final class GraphCommand extends GroupCommand {
    @Command(name = "show", description = "Show the facts around an entity, along given relations, or up to another.")
    static final class Show extends ScopedCommand {
        @Parameters(arity = "0..1", paramLabel = "NAME", description = "Where to start. Default: the user.")
        private String name = Claim.USER;

        @Option(names = "--hops", paramLabel = "N", description = "How far to go. Default: 2.")
        private int hops = 2;

        @Option(names = "--follow", split = ",", paramLabel = "RELATION", description = "Such as sister,works_at.")
        private List<String> relations = new ArrayList<>();

        @Option(names = "--to", paramLabel = "NAME", description = "Show the shortest chain of facts to this entity.")
        private @Nullable String to;

        @Option(names = "--as-of", paramLabel = "DATE", converter = Day.class, description = "As it held on that date.")
        private @Nullable Instant asOf;

        @Override
        protected int run(Vault vault) {
            if (to != null && !relations.isEmpty()) {
                throw wrongUsage("Give --follow or --to, not both.");
            }
            if (to != null || !relations.isEmpty()) {
                refuse("--follow and --to say how far to go", "--hops");
            }
            TripleListing.print(
                    out(), vault, triples(vault.knowledge(), scopeOptions().scope()));
            return ExitStatus.DONE;
        }

        private List<Triple> triples(Knowledge knowledge, Scope scope) {
            if (to != null) {
                return knowledge.path(scope, name, to, asOf);
            }
            return relations.isEmpty()
                    ? knowledge.around(scope, name, hops, asOf)
                    : knowledge.follow(scope, name, relations, asOf).stream()
                            .flatMap(List::stream)
                            .distinct()
                            .toList();
        }
    }

    @Command(name = "entities", description = "List the entities, the best connected first, and those that may be one.")
    static final class Entities extends ScopedCommand {
        @Override
        protected int run(Vault vault) {
            Scope scope = scopeOptions().scope();
            ObjectNode json = Json.object();
            List<String> names =
                    vault.knowledge().entities(scope).stream().map(Entity::name).toList();
            names.forEach(json.putArray("entities")::add);
            out().table(List.of("ENTITY"), names, List::of);
            out().line(Texts.count(names.size(), "entity.", "entities."));
            List<Knowledge.MergeSuggestion> pairs = vault.knowledge().mergeSuggestions(scope);
            ArrayNode suggestions = json.putArray("mergeSuggestions");
            pairs.forEach(pair -> suggestions
                    .addObject()
                    .put("entity", pair.entity().name())
                    .put("into", pair.into().name()));
            out().table(
                            List.of("THIS", "MAY BE"),
                            pairs,
                            pair -> List.of(pair.entity().name(), pair.into().name()));
            out().json(json);
            return ExitStatus.DONE;
        }
    }

    @Command(name = "communities", description = "Summarise each group of related entities.")
    static final class Communities extends ScopedCommand {
        @Override
        protected int run(Vault vault) {
            ObjectNode json = Json.object();
            ArrayNode all = json.putArray("communities");
            for (Community community :
                    vault.knowledge().communities(scopeOptions().scope())) {
                ArrayNode members =
                        all.addObject().put("summary", community.summary()).putArray("members");
                community.members().forEach(member -> members.add(member.name()));
                out().line("Around " + Output.cell(community.members().get(0).name()) + " ("
                        + Texts.count(community.members().size(), "entity", "entities") + ")");
                out().line(community.summary().indent(2));
            }
            out().line(Texts.count(all.size(), "community.", "communities."));
            out().json(json);
            return ExitStatus.DONE;
        }
    }

    @Command(name = "merge", description = "Make two names one entity, whose facts then supersede each other.")
    static final class Merge extends ScopedCommand {
        @Parameters(index = "0", paramLabel = "NAME", description = "The name that gives way.")
        private String name = "";

        @Parameters(index = "1", paramLabel = "INTO", description = "The name that stays.")
        private String into = "";

        @Override
        protected int run(Vault vault) {
            vault.knowledge().merge(scopeOptions().scope(), name, into);
            out().json(Json.object().put("merged", true));
            out().line("Merged. \"memwarden graph separate\" undoes it.");
            return ExitStatus.DONE;
        }
    }

    @Command(name = "separate", description = "Undo the merges of a name.")
    static final class Separate extends ScopedCommand {
        @Parameters(paramLabel = "NAME", description = "Either of the merged names.")
        private String name = "";

        @Override
        protected int run(Vault vault) {
            vault.knowledge().separate(scopeOptions().scope(), name);
            out().json(Json.object().put("separated", true));
            out().line("Separated.");
            return ExitStatus.DONE;
        }
    }
}
