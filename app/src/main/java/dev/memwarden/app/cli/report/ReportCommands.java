package dev.memwarden.app.cli.report;

import java.util.List;

/** The commands of this area. */
public final class ReportCommands {
    public static final List<Class<?>> ALL = List.of();

    private ReportCommands() {}
}
