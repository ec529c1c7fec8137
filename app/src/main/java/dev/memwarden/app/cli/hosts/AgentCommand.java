package dev.memwarden.app.cli.hosts;

import dev.memwarden.app.cli.BaseCommand;
import dev.memwarden.app.cli.ScopeOptions;
import dev.memwarden.app.hosts.resident.Call;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.health.Health;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Mixin;

/** A command that a host runs, unattended: inside the resident, or else in a process of its own. */
abstract class AgentCommand extends BaseCommand {
    @Mixin
    private ScopeOptions scopeOptions = new ScopeOptions();

    /** The key's own scope, with any scope options laid over it. The vault refuses one that the key does not reach. */
    final Scope scopeIn(Vault vault) {
        Scope bound = Objects.requireNonNullElse(vault.actor().scope(), Scope.defaults());
        Scope wanted = scopeOptions.over(bound);
        if (!bound.session().equals(Scope.DEFAULT) && !bound.session().equals(wanted.session())) {
            throw new VaultException(VaultException.Reason.NOT_ALLOWED, "This key is bound to another session.");
        }
        // Now, and not at each call of a server that seemed to have started well.
        vault.provider(wanted);
        return wanted;
    }

    /** Opening puts its own failures on the health dashboard, but a lost key file fails before it begins. */
    final Vault openForHost() throws IOException {
        Optional<Call> relayed = root().relayed();
        if (relayed.isPresent()) {
            Vault vault = relayed.get().unlock(options(), settings());
            vault.warnings().forEach(warning -> out().note("Warning: " + warning));
            return vault;
        }
        if (keyFile().filter(file -> !Files.isReadable(file)).isPresent()) {
            Health.recordFailure(folder(), null, VaultException.Reason.WRONG_SECRET);
        }
        return open();
    }

    /** The resident keeps its vault open for the next call. */
    final void release(Vault vault) {
        if (root().relayed().isEmpty()) {
            vault.close();
        }
    }

    /** With the file's content, so that an edit counts from the next call. */
    private String settings() throws IOException {
        Path file = configFile().orElse(null);
        return file == null ? "" : file + "\n" + Files.readString(file, StandardCharsets.ISO_8859_1);
    }

    /** Puts a failure on the health dashboard. */
    static void report(Vault vault, Exception failure) {
        VaultException.Reason reason =
                failure instanceof VaultException known ? known.reason() : VaultException.Reason.STORAGE;
        vault.health().recordHostFailure(vault.actor().name(), reason);
    }
}
