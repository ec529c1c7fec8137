package dev.memwarden.app.cli.knowledge;

import java.util.List;

/** The commands of this area. */
public final class KnowledgeCommands {
    public static final List<Class<?>> ALL = List.of();

    private KnowledgeCommands() {}
}
