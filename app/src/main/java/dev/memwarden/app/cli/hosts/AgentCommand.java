package dev.memwarden.app.cli.hosts;

import dev.memwarden.app.cli.BaseCommand;
import dev.memwarden.app.cli.ScopeOptions;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.health.Health;
import java.nio.file.Files;
import java.util.Objects;
import picocli.CommandLine.Mixin;

/** A command that a host runs, unattended. */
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
        return wanted;
    }

    /** Opening puts its own failures on the health dashboard, but a lost key file fails before it begins. */
    final Vault openForHost() {
        if (keyFile().filter(file -> !Files.isReadable(file)).isPresent()) {
            Health.recordFailure(folder(), null, VaultException.Reason.WRONG_SECRET);
        }
        return open();
    }

    /** Puts a failure on the health dashboard. */
    static void report(Vault vault, Exception failure) {
        VaultException.Reason reason =
                failure instanceof VaultException known ? known.reason() : VaultException.Reason.STORAGE;
        vault.health().recordHostFailure(vault.actor().name(), reason);
    }
}
