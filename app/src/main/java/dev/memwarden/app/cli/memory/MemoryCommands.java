package dev.memwarden.app.cli.memory;

import java.util.List;

/** The commands of this area. */
public final class MemoryCommands {
    public static final List<Class<?>> ALL = List.of(InitCommand.class, ListCommand.class);

    private MemoryCommands() {}
}
