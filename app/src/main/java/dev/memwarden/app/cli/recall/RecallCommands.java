package dev.memwarden.app.cli.recall;

import java.util.List;

/** The commands of this area. */
public final class RecallCommands {
    public static final List<Class<?>> ALL = List.of(RecallCommand.class, ContextCommand.class);

    private RecallCommands() {}
}
