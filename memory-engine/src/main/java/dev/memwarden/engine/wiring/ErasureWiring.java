package dev.memwarden.engine.wiring;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.ledger.CaseCipher;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Certification;
import dev.memwarden.engine.privacy.erasure.ErasureApprovals;
import dev.memwarden.engine.privacy.erasure.ErasureRunner;
import dev.memwarden.engine.privacy.erasure.ErasureStart;
import dev.memwarden.engine.privacy.erasure.Erasures;
import dev.memwarden.engine.privacy.erasure.KeyLabels;
import dev.memwarden.engine.privacy.erasure.LateWrites;
import dev.memwarden.engine.privacy.erasure.LedgerEntries;
import dev.memwarden.engine.privacy.erasure.LedgerReplay;
import dev.memwarden.engine.privacy.erasure.LedgerSubjects;
import dev.memwarden.engine.privacy.erasure.PendingErasures;
import dev.memwarden.engine.privacy.erasure.Planner;
import dev.memwarden.engine.privacy.erasure.Purge;
import dev.memwarden.engine.privacy.erasure.Recovery;
import dev.memwarden.engine.privacy.erasure.Remnants;
import dev.memwarden.engine.privacy.erasure.Removal;
import dev.memwarden.engine.privacy.erasure.Reporting;
import dev.memwarden.engine.privacy.erasure.ResidueCheck;
import dev.memwarden.engine.privacy.erasure.Rewrites;
import dev.memwarden.engine.privacy.erasure.Sweep;
import dev.memwarden.engine.privacy.requests.CaseChoice;
import dev.memwarden.engine.privacy.search.Recipients;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the steps of an erasure, and connects them to the keys, the sources and the vault's other copies. */
final class ErasureWiring {
    private final Services services;
    private final PrivacyWiring privacy;

    ErasureWiring(Services services, PrivacyWiring privacy) {
        this.services = services;
        this.privacy = privacy;
    }

    Erasures erasures(Caller caller) {
        CaseChoice cases = new CaseChoice(privacy.requestTable(), privacy.identifierHashes());
        Planner planner = new Planner(
                services.rows(),
                services.lineage(),
                remnants(),
                services.seals().hash());
        ErasureApprovals approvals = new ErasureApprovals(
                privacy.approvals(caller), services.db(), services.audit(), privacy.requestTable(), cases, planner);
        return new Erasures(
                caller, services.db(), privacy.search(), cases, planner, approvals, start(), runner(caller));
    }

    Recovery recovery() {
        return new Recovery(
                services.caller(),
                services.db(),
                privacy.ledger(),
                unfinished(),
                this::replay,
                () -> runner(services.caller()),
                () -> privacy.retention().catchUp(),
                services.lifetime());
    }

    Purge purge() {
        Purge.OtherCopies copies = subjects -> services.operations()
                .carryLedger(copy -> copy.privacy().recovery().finish(subjects, Progress.NONE));
        return new Purge(
                services.db(),
                services.paths().indexer(),
                unfinished(),
                copies,
                () -> services.knowledge().consolidation(),
                services.lifetime());
    }

    LedgerEntries entries() {
        return new LedgerEntries(privacy.identifierHashes(), privacy.comebacks(), services.clock());
    }

    Remnants remnants() {
        return new Remnants(services.rows(), privacy.ledger(), services.seals().hash());
    }

    ErasureStart start() {
        Reporting reporting = new Reporting(new Recipients(services.keyring(), services.sources()), services.sources());
        return new ErasureStart(
                entries(),
                reporting,
                services.imports().sourceDuties(),
                unfinished(),
                privacy.measureRegister(),
                rewrites(services.caller()),
                services.audit());
    }

    ErasureRunner runner(Caller caller) {
        LateWrites lateWrites = new LateWrites(
                privacy.search(), services.rows(), services.imports().sourceDuties(), unfinished());
        Sweep sweep = new Sweep(
                privacy.measureRegister(),
                privacy.requestTable(),
                privacy.certificates(),
                services.audit(),
                services.seals());
        Removal removal = new Removal(
                services.db(),
                services.states(),
                unfinished(),
                lateWrites,
                privacy.ledger(),
                privacy.cases(),
                sweep,
                services.paths().indexer());
        ResidueCheck check = new ResidueCheck(
                services.db(),
                services.rows(),
                services.lineage(),
                services.keyring(),
                keyLabels(),
                services.folder(),
                services.clock());
        Certification certification = new Certification(
                services.db(), services.audit(), purge(), check, privacy.certificates(), privacy.requestTable());
        return new ErasureRunner(
                unfinished(),
                removal,
                keyLabels(),
                rewrites(caller),
                services.imports().sourceSearch(),
                certification,
                purge());
    }

    private LedgerReplay replay() {
        LedgerSubjects subjects = new LedgerSubjects(
                services.db(), services.rows(), privacy.requestTable(), services.keyring(), privacy.identifierHashes());
        return new LedgerReplay(
                services.db(),
                services.rows(),
                services.audit(),
                privacy.ledger(),
                unfinished(),
                privacy.measureRegister(),
                remnants(),
                subjects);
    }

    private PendingErasures unfinished() {
        return new PendingErasures(services.db(), services.states(), new CaseCipher(services.keyring()::ledgerKey));
    }

    private Rewrites rewrites(Caller caller) {
        return new Rewrites(
                services.db(),
                services.states(),
                services.paths().writes(caller),
                privacy.suppressionList(),
                services.knowledge().consolidation(),
                services.seals().hash());
    }

    private KeyLabels keyLabels() {
        return new KeyLabels() {
            @Override
            public List<String> labels(@Nullable String tenant) {
                return services.operations().slotChanges().labels(tenant);
            }

            @Override
            public void forget(Caller.Officer officer, Subject subject) {
                services.operations().slotChanges().forget(officer, subject);
            }
        };
    }
}
