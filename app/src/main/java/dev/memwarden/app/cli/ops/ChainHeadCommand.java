package dev.memwarden.app.cli.ops;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.text.Json;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "chain-head", description = "Write where the audit log stands now, signed, for \"verify --head\".")
final class ChainHeadCommand extends VaultCommand {
    @Parameters(paramLabel = "FILE")
    private Path file = Path.of("");

    @Override
    protected int run(Vault vault) {
        vault.integrity().exportChainHead(file);
        out().json(Json.object()
                .put("chainHead", file.toString())
                .put("fingerprint", vault.keys().fingerprint()));
        out().line("Wrote " + file + ". Keep it where nobody who can change the vault can reach it.");
        return ExitStatus.DONE;
    }
}
