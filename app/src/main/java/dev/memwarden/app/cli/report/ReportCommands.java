package dev.memwarden.app.cli.report;

import java.util.List;

/** The commands of the audit report and the audit log. */
public final class ReportCommands {
    public static final List<Class<?>> ALL = List.of(ReportCommand.class, LogCommand.class);

    private ReportCommands() {}
}
