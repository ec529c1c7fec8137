package dev.memwarden.engine.wiring;

import dev.memwarden.engine.approval.Approvals;
import dev.memwarden.engine.browse.FilterSql;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.ledger.Cases;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.ledger.SuppressionList;
import dev.memwarden.engine.privacy.WriteGate;
import dev.memwarden.engine.privacy.erasure.Purge;
import dev.memwarden.engine.privacy.erasure.Recovery;
import dev.memwarden.engine.privacy.proof.Certificates;
import dev.memwarden.engine.privacy.rights.Expiry;
import dev.memwarden.engine.privacy.rights.Privacy;
import dev.memwarden.engine.privacy.rights.RetentionRunner;
import dev.memwarden.engine.store.Causes;

/** Builds the ledger, requests, erasure, rights and approvals. */
public final class PrivacyWiring {
    private final Engine engine;
    private final Parts parts;

    PrivacyWiring(Engine engine, Parts parts) {
        this.engine = engine;
        this.parts = parts;
    }

    public Certificates certificates() {
        return new Certificates(engine);
    }

    public IdentifierHashes identifierHashes() {
        return parts.get(
                IdentifierHashes.class,
                () -> new IdentifierHashes(engine.keyring().ledgerKey()));
    }

    public Ledger ledger() {
        return parts.get(
                Ledger.class,
                () -> new Ledger(engine.db(), engine.audit(), engine.outputs(), engine.keyring(), engine.folder()));
    }

    public SuppressionList suppressionList() {
        return parts.get(SuppressionList.class, () -> new SuppressionList(identifierHashes(), engine.clock()));
    }

    public Cases cases() {
        return parts.get(Cases.class, () -> new Cases(engine.keyring().ledgerKey()));
    }

    public Recovery recovery() {
        return new Recovery(engine);
    }

    public WriteGate writeGate() {
        return parts.get(WriteGate.class, () -> new WriteGate(engine));
    }

    public Privacy privacy(Caller caller) {
        return parts.get(Privacy.class, () -> new Privacy(engine));
    }

    public Purge purge() {
        return new Purge(engine);
    }

    public Expiry expiry() {
        return parts.get(
                Expiry.class,
                () -> new Expiry(
                        engine.db(),
                        engine.states(),
                        engine.lineage(),
                        new Causes(engine.states()),
                        engine.audit(),
                        engine.seals().hash(),
                        engine.clock(),
                        filter -> FilterSql.conditions(engine, filter)));
    }

    public RetentionRunner retention() {
        return parts.get(
                RetentionRunner.class,
                () -> new RetentionRunner(
                        engine.db(),
                        expiry(),
                        purge(),
                        engine.seals().hash(),
                        engine.clock(),
                        engine.actor().role()));
    }

    public Approvals approvals(Caller caller) {
        return new Approvals(
                caller, engine.db(), engine.audit(), engine.seals().hash(), engine.clock(), engine.keyring());
    }
}
