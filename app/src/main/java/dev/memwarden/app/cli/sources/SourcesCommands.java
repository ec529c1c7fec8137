package dev.memwarden.app.cli.sources;

import java.util.List;

/** The commands of this area. */
public final class SourcesCommands {
    public static final List<Class<?>> ALL = List.of(ImportCommand.class);

    private SourcesCommands() {}
}
