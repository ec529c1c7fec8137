package dev.memwarden.app.cli.report;

import java.util.List;

/** The commands of the audit report. */
public final class ReportCommands {
    public static final List<Class<?>> ALL = List.of(ReportCommand.class);

    private ReportCommands() {}
}
