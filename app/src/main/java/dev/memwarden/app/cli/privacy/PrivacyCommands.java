package dev.memwarden.app.cli.privacy;

import java.util.List;

/** The commands of this area. */
public final class PrivacyCommands {
    public static final List<Class<?>> ALL = List.of();

    private PrivacyCommands() {}
}
