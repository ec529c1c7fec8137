package dev.memwarden.app.cli.trust;

import java.util.List;

/** The commands of this area. */
public final class TrustCommands {
    public static final List<Class<?>> ALL = List.of(
            ScanCommand.class,
            CheckCommand.class,
            ThreatsCommand.class,
            RulingCommand.Confirm.class,
            RulingCommand.Release.class,
            RulingCommand.Approve.class,
            UndoCommand.class,
            TrustCommand.class,
            TrustPolicyCommand.class);

    private TrustCommands() {}
}
