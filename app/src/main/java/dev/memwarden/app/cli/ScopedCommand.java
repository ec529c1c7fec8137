package dev.memwarden.app.cli;

/** A command that the scope options narrow. */
public abstract class ScopedCommand extends VaultCommand {}
