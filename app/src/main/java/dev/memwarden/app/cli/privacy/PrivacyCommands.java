package dev.memwarden.app.cli.privacy;

import java.util.List;

/** The commands of this area. */
public final class PrivacyCommands {
    public static final List<Class<?>> ALL = List.of(
            EraseCommand.class,
            CertificateCommands.class,
            RequestCommands.class,
            LetterCommand.class,
            MeasureCommands.Holds.class,
            MeasureCommands.Restrictions.class,
            SuppressionCommands.class,
            AccessCommand.class,
            RightsCommands.Portable.class,
            RightsCommands.Rectify.class,
            RetentionCommands.class,
            InventoryCommand.class,
            LedgerCommands.class,
            PolicyCommand.class);

    private PrivacyCommands() {}
}
