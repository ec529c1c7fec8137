package dev.memwarden.app.cli.privacy;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.GroupCommand;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "ledger",
        description = "The erasure ledger, which keeps a restore from bringing erased people back.",
        subcommands = {LedgerCommands.Export.class, LedgerCommands.Rebuild.class})
final class LedgerCommands extends GroupCommand {
    @Command(
            name = "export",
            description = "Copy the ledger, to keep beside backups. It holds only ids and keyed hashes.")
    static final class Export extends VaultCommand {
        @Parameters(paramLabel = "FILE")
        private Path file = Path.of("");

        @Override
        protected int run(Vault vault) {

            int entries = vault.privacy().exportLedger(file);
            out().json(Json.object().put("ledger", file.toString()).put("entries", entries));
            out().line("Wrote the ledger, with " + Texts.count(entries, "entry", "entries") + ".");
            return ExitStatus.DONE;
        }
    }

    @Command(name = "rebuild", description = "Write a lost ledger again, from the erasures that the vault has applied.")
    static final class Rebuild extends VaultCommand {
        @Override
        protected int run(Vault vault) {
            vault.privacy().rebuildLedger();
            out().json(Json.object().put("rebuilt", true));
            out().line("The ledger holds every erasure that this vault knows.");
            return ExitStatus.DONE;
        }
    }
}
