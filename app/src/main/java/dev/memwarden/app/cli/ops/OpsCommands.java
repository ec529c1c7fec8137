package dev.memwarden.app.cli.ops;

import java.util.List;

/** The commands of this area. */
public final class OpsCommands {
    public static final List<Class<?>> ALL = List.of();

    private OpsCommands() {}
}
