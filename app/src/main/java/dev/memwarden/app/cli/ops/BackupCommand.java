package dev.memwarden.app.cli.ops;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.backup.Backup;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Write an encrypted, verified backup, with the erasure ledger beside it.")
final class BackupCommand extends VaultCommand {
    @Parameters(paramLabel = "FILE")
    private Path file = Path.of("");

    @Override
    protected int run(Vault vault) {
        Backup backup = vault.backups().write(file, out().progress());
        out().json(Json.object()
                .put("backup", file.toString())
                .put("id", backup.id())
                .put("memories", backup.memories())
                .put("bytes", backup.bytes())
                .put("verified", true)
                .put("ledger", backup.ledger().toString()));
        out().line("Backed up and verified " + Texts.count(backup.memories(), "memory", "memories") + " in " + file
                + ".");
        out().line("The erasure ledger is in " + backup.ledger() + ". Each erasure updates it there.");
        return ExitStatus.DONE;
    }
}
