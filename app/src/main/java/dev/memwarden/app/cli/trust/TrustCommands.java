package dev.memwarden.app.cli.trust;

import java.util.List;

/** The commands of this area. */
public final class TrustCommands {
    public static final List<Class<?>> ALL = List.of();

    private TrustCommands() {}
}
