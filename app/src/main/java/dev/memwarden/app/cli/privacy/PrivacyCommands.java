package dev.memwarden.app.cli.privacy;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.Output;
import java.util.Collection;
import java.util.List;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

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
            RightsCommands.Access.class,
            RightsCommands.Portable.class,
            RightsCommands.Rectify.class,
            RetentionCommands.class,
            InventoryCommand.class,
            LedgerCommands.class,
            PolicyCommand.class);

    private PrivacyCommands() {}

    /** Prints values as JSON Lines, with constants as lower-case words. */
    static void printLines(Output out, Collection<?> values) {
        values.forEach(value -> out.json(tree(value)));
    }

    static ObjectNode tree(Object value) {
        return Mapper.INSTANCE.valueToTree(value);
    }

    /** Notes each problem, and returns the exit status for them. */
    static int report(Output out, List<String> problems) {
        problems.forEach(out::note);
        return problems.isEmpty() ? ExitStatus.DONE : ExitStatus.PROBLEM_FOUND;
    }

    /** Apart, so that listing the commands does not start a mapper. */
    private static final class Mapper {
        static final JsonMapper INSTANCE = JsonMapper.builder()
                .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
                .build();
    }
}
