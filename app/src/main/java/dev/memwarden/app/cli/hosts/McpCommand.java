package dev.memwarden.app.cli.hosts;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.hosts.Machine;
import dev.memwarden.app.hosts.mcp.StreamLines;
import dev.memwarden.app.hosts.mcp.ToolServer;
import dev.memwarden.app.hosts.resident.Call;
import dev.memwarden.app.hosts.tools.ToolSet;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "mcp", description = "Serve MCP on standard input and output, for an agent host.")
final class McpCommand extends AgentCommand {
    /** With {@link ToolServer#GRACE}, this keeps the end within two seconds. A vault survives being cut off. */
    private static final long CLOSING_MILLIS = 350;

    @Option(
            names = "--tools",
            split = ",",
            paramLabel = "SET",
            description = "Add tools: memgpt, provider, graph. Alone, graph replaces the default five.")
    private List<ToolSet> sets = new ArrayList<>();

    @Option(names = "--profile", paramLabel = "NAME", description = "Use the memory of this profile of the host's.")
    private @Nullable String profile;

    @Override
    protected VaultOptions options() {
        // The vault must outlast the calls in flight, so this command closes it itself.
        return super.options().withBackground(true).withCleanupOnExit(false);
    }

    @Override
    protected int run() throws IOException {
        Optional<Call> relayed = root().relayed();
        if (relayed.isPresent()) {
            serveRelayed(relayed.get());
        } else {
            serveAlone();
        }
        return ExitStatus.DONE;
    }

    private void serveRelayed(Call call) throws IOException {
        ToolServer server;
        try {
            server = server(openForHost());
        } catch (VaultException e) {
            if (call.isResumed()) {
                ToolServer.refuseNext(call.messages(), e);
            }
            throw e;
        }
        server.serve(call.messages());
    }

    private void serveAlone() throws IOException {
        Vault vault = openForHost();
        try {
            ToolServer server = server(vault);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                server.stop();
                closePromptly(vault);
            }));
            server.serve(new StreamLines(terminal().in(), terminal().out()));
        } finally {
            closePromptly(vault);
        }
    }

    private ToolServer server(Vault vault) {
        Scope scope = scopeIn(vault);
        return new ToolServer(
                ToolSet.tools(
                        sets,
                        vault,
                        profile == null ? scope : scope.withApp(scope.app() + "/profile-" + profile),
                        Machine.of(terminal().folders())),
                Vault.version(),
                failure -> report(vault, failure));
    }

    private static void closePromptly(Vault vault) {
        CompletableFuture.runAsync(vault::close)
                .completeOnTimeout(null, CLOSING_MILLIS, TimeUnit.MILLISECONDS)
                .join();
    }
}
