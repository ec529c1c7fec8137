package dev.memwarden.app.cli.ops;

import java.util.List;

/** The commands of this area. */
public final class OpsCommands {
    public static final List<Class<?>> ALL = List.of(
            HealthCommand.class,
            VerifyCommand.class,
            ChainHeadCommand.class,
            RepairCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            CopiesCommand.class,
            KeyCommand.class,
            ApprovalCommand.class,
            ModelCommand.class,
            ModelsCommand.class);

    private OpsCommands() {}
}
