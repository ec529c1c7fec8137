package dev.memwarden.app.cli.hosts;

import java.util.List;

/** The commands for agent hosts. The hook comes first, since the search for a command stops at the one asked for. */
public final class HostsCommands {
    public static final List<Class<?>> ALL = List.of(
            HookCommand.class,
            McpCommand.class,
            ResidentCommand.class,
            ConnectCommand.class,
            DisconnectCommand.class,
            HostsCommand.class,
            RecordingCommand.class);

    private HostsCommands() {}
}
