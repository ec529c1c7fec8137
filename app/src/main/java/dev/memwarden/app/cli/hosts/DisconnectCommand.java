package dev.memwarden.app.cli.hosts;

import dev.memwarden.app.cli.BaseCommand;
import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.hosts.Machine;
import dev.memwarden.app.hosts.setup.Host;
import dev.memwarden.app.hosts.setup.HostSetup;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.files.Destinations;
import dev.memwarden.engine.text.Json;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "disconnect", description = "Revoke a host's key and take Memwarden out of its configuration.")
final class DisconnectCommand extends BaseCommand {
    @Parameters(paramLabel = "HOST", converter = HostName.class, description = HostName.CHOICES)
    private Host host = Host.CLAUDE_CODE;

    @Override
    protected int run() {
        Machine machine = Machine.of(terminal().folders());
        Optional<Path> connectedTo = HostSetup.vaultOf(machine, host);
        if (connectedTo.isPresent() && !Destinations.real(connectedTo.get()).equals(Destinations.real(folder()))) {
            refuse(host.title() + " is connected to another vault", "--vault");
        }
        // The key is revoked in the vault that it opens, whichever one is the default.
        if (connectedTo.filter(Vault::exists).isPresent()) {
            revokeAndRemove(machine, connectedTo.get());
        } else {
            HostSetup.removeFiles(machine, host);
        }
        out().line(host.title()
                + (connectedTo.isPresent()
                        ? " is disconnected. Its memories stay in the vault."
                        : " was not connected."));
        out().json(Json.object().put("host", host.id()).put("disconnected", connectedTo.isPresent()));
        return ExitStatus.DONE;
    }

    private void revokeAndRemove(Machine machine, Path folder) {
        try (Credential credential = credential();
                Vault vault = Vault.open(folder, credential, options())) {
            new HostSetup(machine, vault).disconnect(host);
        }
    }
}
