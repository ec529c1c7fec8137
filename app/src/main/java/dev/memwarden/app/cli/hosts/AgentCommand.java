package dev.memwarden.app.cli.hosts;

import dev.memwarden.app.cli.BaseCommand;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import java.util.Objects;

/** A command that a host runs, unattended. */
abstract class AgentCommand extends BaseCommand {
    /** The key's own scope, with any scope options laid over it. The vault refuses one that the key does not reach. */
    final Scope scopeIn(Vault vault) {
        return scopeOptions().over(Objects.requireNonNullElse(vault.actor().scope(), Scope.defaults()));
    }

    /** Puts a failure on the health dashboard. */
    static void report(Vault vault, Exception failure) {
        VaultException.Reason reason =
                failure instanceof VaultException known ? known.reason() : VaultException.Reason.STORAGE;
        vault.health().recordHostFailure(vault.actor().name(), reason);
    }
}
