package dev.memwarden.app.cli.hosts;

import java.util.List;

/** The commands of this area. */
public final class HostsCommands {
    public static final List<Class<?>> ALL = List.of();

    private HostsCommands() {}
}
