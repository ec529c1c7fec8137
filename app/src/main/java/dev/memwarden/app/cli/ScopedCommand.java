package dev.memwarden.app.cli;

import picocli.CommandLine.Mixin;

/** A command that the scope options narrow. To any other they are wrong usage. */
public abstract class ScopedCommand extends VaultCommand {
    @Mixin
    private ScopeOptions scopeOptions = new ScopeOptions();

    protected final ScopeOptions scopeOptions() {
        return scopeOptions;
    }
}
