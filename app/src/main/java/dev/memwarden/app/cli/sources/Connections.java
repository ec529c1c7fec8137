package dev.memwarden.app.cli.sources;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.text.Json;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "connections", description = "Show or set whether this vault may connect to a database at all.")
final class Connections extends VaultCommand {
    enum Setting {
        ALLOW,
        FORBID
    }

    @Parameters(arity = "0..1", paramLabel = "allow|forbid", description = "Leave it out to see the setting.")
    private @Nullable Setting setting;

    @Override
    protected int run(Vault vault) {
        if (setting != null) {
            vault.sources().allowConnections(setting == Setting.ALLOW);
        }
        boolean allowed = vault.sources().connectionsAllowed();
        out().line(allowed ? "Connections are made only to a database that you name." : "Connections are forbidden.");
        out().json(Json.object().put("allowed", allowed));
        return ExitStatus.DONE;
    }
}
