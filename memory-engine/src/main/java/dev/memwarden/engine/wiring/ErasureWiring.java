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
    private final Engine engine;
    private final PrivacyWiring privacy;

    ErasureWiring(Engine engine, PrivacyWiring privacy) {
        this.engine = engine;
        this.privacy = privacy;
    }

    Erasures erasures(Caller caller) {
        CaseChoice cases = new CaseChoice(privacy.requestTable(), privacy.identifierHashes());
        Planner planner = new Planner(
                engine.rows(), engine.lineage(), remnants(), engine.seals().hash());
        ErasureApprovals approvals = new ErasureApprovals(
                privacy.approvals(caller), engine.db(), engine.audit(), privacy.requestTable(), cases, planner);
        return new Erasures(caller, engine.db(), privacy.search(), cases, planner, approvals, start(), runner());
    }

    Recovery recovery() {
        return new Recovery(
                engine.caller(),
                engine.db(),
                privacy.ledger(),
                unfinished(),
                this::replay,
                this::runner,
                () -> privacy.retention().catchUp(),
                engine.lifetime());
    }

    Purge purge() {
        Purge.OtherCopies copies = subjects -> engine.operations()
                .carryLedger(copy -> copy.privacy().recovery().finish(subjects, Progress.NONE));
        return new Purge(
                engine.db(),
                engine.paths().indexer(),
                unfinished(),
                copies,
                () -> engine.knowledge().consolidation(),
                engine.lifetime());
    }

    LedgerEntries entries() {
        return new LedgerEntries(privacy.identifierHashes(), privacy.comebacks(), engine.clock());
    }

    Remnants remnants() {
        return new Remnants(engine.rows(), privacy.ledger(), engine.seals().hash());
    }

    ErasureStart start() {
        Reporting reporting = new Reporting(new Recipients(engine.keyring(), engine.sources()), engine.sources());
        return new ErasureStart(
                entries(),
                reporting,
                engine.imports().sourceDuties(),
                unfinished(),
                privacy.measureRegister(),
                rewrites(),
                engine.audit());
    }

    ErasureRunner runner() {
        LateWrites lateWrites =
                new LateWrites(privacy.search(), engine.rows(), engine.imports().sourceDuties(), unfinished());
        Sweep sweep = new Sweep(
                privacy.measureRegister(),
                privacy.requestTable(),
                privacy.certificates(),
                engine.audit(),
                engine.seals());
        Removal removal = new Removal(
                engine.db(), engine.states(), unfinished(), lateWrites, privacy.ledger(), privacy.cases(), sweep);
        ResidueCheck check = new ResidueCheck(
                engine.db(),
                engine.rows(),
                engine.lineage(),
                engine.keyring(),
                keyLabels(),
                engine.folder(),
                engine.clock());
        Certification certification = new Certification(
                engine.db(), engine.audit(), purge(), check, privacy.certificates(), privacy.requestTable());
        return new ErasureRunner(
                unfinished(),
                removal,
                keyLabels(),
                rewrites(),
                engine.imports().sourceSearch(),
                certification,
                purge());
    }

    private LedgerReplay replay() {
        LedgerSubjects subjects = new LedgerSubjects(
                engine.db(), engine.rows(), privacy.requestTable(), engine.keyring(), privacy.identifierHashes());
        return new LedgerReplay(
                engine.db(),
                engine.rows(),
                engine.audit(),
                privacy.ledger(),
                unfinished(),
                privacy.measureRegister(),
                remnants(),
                subjects);
    }

    private PendingErasures unfinished() {
        return new PendingErasures(engine.db(), engine.states(), new CaseCipher(engine.keyring()::ledgerKey));
    }

    private Rewrites rewrites() {
        return new Rewrites(
                engine.db(),
                engine.states(),
                engine.paths().writes(),
                privacy.suppressionList(),
                engine.knowledge().consolidation(),
                engine.seals().hash());
    }

    private KeyLabels keyLabels() {
        return new KeyLabels() {
            @Override
            public List<String> labels(@Nullable String tenant) {
                return engine.operations().slotChanges().labels(tenant);
            }

            @Override
            public void forget(Caller.Officer officer, Subject subject) {
                engine.operations().slotChanges().forget(officer, subject);
            }
        };
    }
}
