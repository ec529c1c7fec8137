package dev.memwarden.app.cli.hosts;

import dev.memwarden.app.hosts.setup.Host;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a host's name from the command line. */
final class HostName implements ITypeConverter<Host> {
    static final String CHOICES = "claude-desktop, claude-code, codex, gemini, opencode, cursor, vscode or hermes";

    @Override
    public Host convert(String name) {
        return Host.named(name).orElseThrow(() -> new TypeConversionException("expected " + CHOICES));
    }
}
