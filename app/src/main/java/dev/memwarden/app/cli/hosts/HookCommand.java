package dev.memwarden.app.cli.hosts;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.hosts.Machine;
import dev.memwarden.app.hosts.hook.Hook;
import dev.memwarden.app.hosts.hook.HookEvent;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import picocli.CommandLine.Command;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "hook", description = "Handle one hook event of a host from standard input. Any failure exits 1.")
final class HookCommand extends AgentCommand {
    @Override
    protected int run() throws IOException {
        Machine machine = Machine.of(terminal().folders());
        // A cold call is mostly start-up, so the model and the parser load while the vault opens.
        VaultOptions options = options();
        CompletableFuture<Void> model = CompletableFuture.runAsync(() -> Vault.preloadModel(options));
        InputStream in = terminal().in();
        CompletableFuture<HookEvent> event = CompletableFuture.supplyAsync(() -> HookEvent.read(in, machine));
        try {
            Vault vault = openForHost();
            try {
                if (!isForeign(event)) {
                    handle(vault, machine, event).ifPresent(this::print);
                }
            } finally {
                release(vault);
            }
            return ExitStatus.DONE;
        } catch (VaultException e) {
            if (isForeign(event)) {
                return ExitStatus.DONE;
            }
            throw new VaultException(e.reason(), "Memwarden could not record or recall: " + e.getMessage(), e);
        } finally {
            // The JVM must not exit under native code.
            model.exceptionally(reportedOnUse -> null).join();
        }
    }

    private Optional<ObjectNode> handle(Vault vault, Machine machine, CompletableFuture<HookEvent> event)
            throws IOException {
        try {
            return new Hook(vault, scopeIn(vault), machine, await(event)).run();
        } catch (IOException | RuntimeException e) {
            report(vault, e);
            throw e;
        }
    }

    /** The words of a host that only borrows Claude Code's hooks are not for its key to record, and its user is not to be troubled with our faults. */
    private static boolean isForeign(CompletableFuture<HookEvent> event) {
        return event.thenApply(HookEvent::foreign)
                .exceptionally(reportedOnUse -> false)
                .join();
    }

    private static HookEvent await(CompletableFuture<HookEvent> event) {
        try {
            return event.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof VaultException refusal ? refusal : e;
        }
    }

    private void print(ObjectNode output) {
        terminal().out().print(Json.mapper().writeValueAsString(output) + "\n");
    }
}
