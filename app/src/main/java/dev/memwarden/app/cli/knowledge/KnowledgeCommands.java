package dev.memwarden.app.cli.knowledge;

import java.util.List;

/** The commands for facts, the graph, consolidation and the archive. */
public final class KnowledgeCommands {
    public static final List<Class<?>> ALL = List.of(
            ConsolidateCommand.class,
            ProfileCommand.class,
            FactsCommand.class,
            GraphCommand.class,
            ArchiveCommand.class);

    private KnowledgeCommands() {}
}
