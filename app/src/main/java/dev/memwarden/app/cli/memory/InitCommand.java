package dev.memwarden.app.cli.memory;

import dev.memwarden.app.cli.BaseCommand;
import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.text.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "init", description = "Create a vault.")
final class InitCommand extends BaseCommand {
    @Option(names = "--officer", paramLabel = "NAME", description = "The first officer's name.")
    private String officer = "Officer";

    @Override
    protected int run() {
        if (keyFile().isPresent()) {
            throw wrongUsage(
                    "A new vault needs a passphrase. Make key files afterwards, with \"memwarden key add-host\".");
        }
        VaultOptions options = options().withOfficerName(officer);
        try (Credential passphrase = newPassphrase("MEMWARDEN_PASSPHRASE")) {
            Vault.Created created = Vault.create(folder(), passphrase, options);
            try (Vault vault = created.vault()) {
                vault.warnings().forEach(warning -> out().note("Warning: " + warning));
                out().json(Json.object()
                        .put("vault", vault.folder().toString())
                        .put("recoveryKey", created.recoveryKey()));
                out().line("Created a vault in " + vault.folder());
                out().line("\nRecovery key: " + created.recoveryKey());
                out().line("\nIt is shown only this once. Keep it away from this computer.");
                out().line("If you lose both the passphrase and the recovery key, the memory is lost.");
            }
        }
        return ExitStatus.DONE;
    }
}
