package dev.memwarden.app.cli.hosts;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.hosts.Machine;
import dev.memwarden.app.hosts.hook.Hook;
import dev.memwarden.app.hosts.hook.HookEvent;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "hook", description = "Handles one Claude Code hook event from standard input. Any failure exits 1.")
final class HookCommand extends AgentCommand {
    @Override
    protected int run() throws IOException {
        try (Vault vault = open()) {
            handle(vault).ifPresent(this::print);
            return ExitStatus.DONE;
        } catch (VaultException e) {
            throw new VaultException(e.reason(), "Memwarden could not record or recall: " + e.getMessage(), e);
        }
    }

    private Optional<ObjectNode> handle(Vault vault) throws IOException {
        try {
            Machine machine = Machine.of(terminal().folders());
            return new Hook(
                            vault,
                            scopeIn(vault),
                            machine,
                            HookEvent.read(terminal().in(), machine.home()))
                    .run();
        } catch (IOException | RuntimeException e) {
            report(vault, e);
            throw e;
        }
    }

    private void print(ObjectNode output) {
        terminal().out().print(Json.mapper().writeValueAsString(output) + "\n");
    }
}
