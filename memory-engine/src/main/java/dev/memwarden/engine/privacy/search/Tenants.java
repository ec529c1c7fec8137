package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.store.Sql;

/** Refuses a tenant that the vault does not know, since a search there would find nothing and prove nothing. */
public final class Tenants {
    private Tenants() {}

    /** A tenant whose last memory has been erased is still known, by that erasure. */
    public static void require(Sql sql, IdentifierHashes hashes, Subject subject) {
        String tenant = subject.tenant();
        if (tenant == null
                || sql.exists("SELECT 1 FROM memory WHERE tenant = ?", tenant)
                || sql.exists("SELECT 1 FROM suppression WHERE tenant = ?", hashes.ofTenant(tenant))) {
            return;
        }
        boolean nearly = sql.exists("SELECT 1 FROM memory WHERE tenant = ? COLLATE NOCASE", tenant);
        throw VaultException.badInput("No such tenant. "
                + (nearly
                        ? "The vault has one that differs only in its capitals."
                        : "No memory in the vault belongs to it."));
    }
}
