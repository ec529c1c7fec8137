package dev.memwarden.app.cli.knowledge;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.GroupCommand;
import dev.memwarden.app.cli.MemoryJson;
import dev.memwarden.app.cli.Output;
import dev.memwarden.app.cli.ScopedCommand;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.app.messages.PolicyWords;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryOrder;
import dev.memwarden.engine.lifecycle.KeepPolicy;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "archive",
        description = "See how hot memories are, archive them and bring them back, and choose the keep policy.",
        subcommands = {
            ArchiveCommand.Heat.class,
            ArchiveCommand.Add.class,
            ArchiveCommand.PageIn.class,
            ArchiveCommand.Trim.class,
            ArchiveCommand.Feedback.class,
            ArchiveCommand.Policy.class
        })
final class ArchiveCommand extends GroupCommand {
    @Command(name = "heat", description = "List the newest memories with their heat. Below 0.05 they are archived.")
    static final class Heat extends ScopedCommand {
        @Option(names = "--limit", paramLabel = "N", description = "How many. Default: 50.")
        private int limit = 50;

        @Override
        protected int run(Vault vault) {
            if (limit < 1) {
                throw wrongUsage("--limit must be at least 1.");
            }
            List<Memory> memories = vault.memories().page(scopeOptions().filter(), MemoryOrder.NEWEST_FIRST, 0, limit);
            if (out().isJson()) {
                memories.forEach(memory -> out().json(MemoryJson.of(vault, memory)
                        .put("heat", vault.lifecycle().heat(memory.id()))));
            }
            out().table(
                            List.of("ID", "HEAT", "KIND", "STATUS", "TEXT"),
                            memories,
                            memory -> List.of(
                                    memory.id(),
                                    vault.lifecycle().heat(memory.id()),
                                    memory.kind(),
                                    memory.status(),
                                    memory.text()));
            return ExitStatus.DONE;
        }
    }

    /** A command on the memories that are named. */
    abstract static class OnMemories extends VaultCommand {
        @Parameters(arity = "1..*", paramLabel = "ID", description = "The memories' ids.")
        List<String> ids = new ArrayList<>();
    }

    @Command(name = "add", description = "Archive memories now, unless they are pinned or held.")
    static final class Add extends OnMemories {
        @Override
        protected int run(Vault vault) {
            return counted(out(), "archived", "Archived", vault.lifecycle().archive(ids));
        }
    }

    @Command(name = "page-in", description = "Bring archived memories back.")
    static final class PageIn extends OnMemories {
        @Override
        protected int run(Vault vault) {
            return counted(out(), "pagedIn", "Brought back", vault.lifecycle().pageIn(ids));
        }
    }

    @Command(name = "feedback", description = "Record that memories helped, or that they did not.")
    static final class Feedback extends OnMemories {
        @Option(names = "--unhelpful", description = "They did not help.")
        private boolean unhelpful;

        @Override
        protected int run(Vault vault) {
            vault.lifecycle().feedback(ids, !unhelpful);
            return counted(out(), "rated", "Rated", ids.size());
        }
    }

    @Command(
            name = "trim",
            description = "Archive the turns that the policy values least, down to a share of a user's.")
    static final class Trim extends ScopedCommand {
        @Parameters(paramLabel = "SHARE", description = "The share to keep active, such as 0.5.")
        private double share;

        @Override
        protected int run(Vault vault) {
            return counted(
                    out(),
                    "archived",
                    "Archived",
                    vault.lifecycle().trim(scopeOptions().scope(), share));
        }
    }

    @Command(name = "policy", description = "Show or change the keep policy.")
    static final class Policy extends VaultCommand {
        enum Kind {
            FIXED,
            LEARNED
        }

        @Parameters(arity = "0..1", paramLabel = "fixed|learned", description = "The policy to use.")
        private @Nullable String kind;

        @Option(names = "--half-life", paramLabel = "DAYS", description = "The time in which heat halves.")
        private @Nullable Integer halfLife;

        @Option(names = "--share", paramLabel = "SHARE", description = "The share of turns that the learned one keeps.")
        private @Nullable Double share;

        @Override
        protected int run(Vault vault) {
            KeepPolicy before = vault.lifecycle().policy();
            KeepPolicy policy = new KeepPolicy(
                    kind == null ? before.learned() : Texts.constant(Kind.class, kind) == Kind.LEARNED,
                    Objects.requireNonNullElse(halfLife, before.halfLifeDays()),
                    Objects.requireNonNullElse(share, before.activeShare()));
            if (!policy.equals(before)) {
                vault.lifecycle().setPolicy(policy);
            }
            out().json(Json.object()
                    .put("policy", Texts.word(policy.learned() ? Kind.LEARNED : Kind.FIXED))
                    .put("halfLifeDays", policy.halfLifeDays())
                    .put("activeShare", policy.activeShare()));
            out().line(PolicyWords.keeping(policy));
            return ExitStatus.DONE;
        }
    }

    private static int counted(Output out, String field, String verb, int count) {
        out.json(Json.object().put(field, count));
        out.line(verb + " " + Texts.count(count, "memory.", "memories."));
        return ExitStatus.DONE;
    }
}
