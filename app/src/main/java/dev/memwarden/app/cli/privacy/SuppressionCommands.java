package dev.memwarden.app.cli.privacy;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.GroupCommand;
import dev.memwarden.app.cli.ScopedCommand;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.ledger.Suppressions;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "suppression",
        description = "The erased people whom the write gate refuses.",
        subcommands = {SuppressionCommands.ListAll.class, SuppressionCommands.Lift.class})
final class SuppressionCommands extends GroupCommand {
    @Command(name = "list", description = "List suppressions, or those that cover an identifier.")
    static final class ListAll extends ScopedCommand {
        @Mixin
        private SubjectOptions identifiers = new SubjectOptions();

        @Override
        protected int run(Vault vault) {
            if (!identifiers.anyGiven()) {
                refuseAllBut("No person is named");
            }
            Suppressions suppressions = vault.privacy().suppressions();
            List<Suppressions.Suppression> found = identifiers.anyGiven()
                    ? suppressions.of(vault.privacy().requireTenant(identifiers.over(Subject.NOBODY, scopeOptions())))
                    : suppressions.list();
            PrivacyOutput.printLines(out(), found);
            out().table(
                            List.of("ID", "REQUEST", "SINCE", "UNTIL", "STATE"),
                            found,
                            one -> List.of(one.id(), one.reference(), one.since(), one.until(), one.state()));
            out().line(Texts.count(found.size(), "suppression", "suppressions") + ".");
            return ExitStatus.DONE;
        }
    }

    @Command(name = "lift", description = "Let a person's data in again, as when a customer returns.")
    static final class Lift extends VaultCommand {
        @Parameters(paramLabel = "ID")
        private String id = "";

        @Option(names = "--reason", required = true, paramLabel = "TEXT")
        private String reason = "";

        @Override
        protected int run(Vault vault) {
            vault.privacy().suppressions().lift(id, reason);
            out().json(Json.object().put("lifted", id));
            out().line("Lifted.");
            return ExitStatus.DONE;
        }
    }
}
