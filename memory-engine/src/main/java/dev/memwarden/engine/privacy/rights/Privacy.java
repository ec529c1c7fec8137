package dev.memwarden.engine.privacy.rights;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.ledger.Suppressions;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.PrivacySettings;
import dev.memwarden.engine.privacy.erasure.Erasures;
import dev.memwarden.engine.privacy.proof.Certificates;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.privacy.search.SharedContacts;
import dev.memwarden.engine.privacy.search.SubjectSearch;
import dev.memwarden.engine.privacy.search.Tenants;
import dev.memwarden.engine.wiring.Engine;
import java.nio.file.Path;
import java.util.Map;

/** Personal data, data subjects' requests, erasure and its proof. Officers change; auditors read. */
public final class Privacy {
    private final Engine engine;

    public Privacy(Engine engine) {
        this.engine = engine;
    }

    /** Everything in the vault and its sources that is, or may be, about the subject. It changes nothing. */
    public SearchResult find(Subject subject, Progress progress) {
        engine.requirePerson();
        SearchResult preview = SubjectSearch.run(engine, subject, progress);

        return preview.withSources(engine.imports()
                .sourceSearch()
                .beyond(
                        SharedContacts.personal(preview),
                        preview.certain().stream().map(Match::memory).toList(),
                        preview.possible().stream().map(Match::memory).toList(),
                        progress));
    }

    /** Returns the subject, or refuses it if it is narrowed to a tenant that the vault does not know. */
    public Subject requireTenant(Subject subject) {
        engine.requirePerson();
        return engine.db().read(sql -> {
            Tenants.require(sql, engine.privacy().identifierHashes(), subject);
            return subject;
        });
    }

    public Requests requests() {
        return new Requests(engine);
    }

    public Erasures erasures() {
        return new Erasures(engine);
    }

    public Certificates certificates() {
        return engine.privacy().certificates();
    }

    public Suppressions suppressions() {
        return new Suppressions(engine);
    }

    /** Legal holds and restrictions. */
    public Measures measures() {
        return Measures.of(engine);
    }

    /** Access packages and portable exports. */
    public Disclosures disclosures() {
        return new Disclosures(engine);
    }

    public Rectification rectification() {
        return new Rectification(engine);
    }

    public Retention retention() {
        return new Retention(engine);
    }

    public Inventory inventory() {
        return new Inventory(engine);
    }

    public PrivacySettings settings() {
        engine.requirePerson();
        return PrivacySettings.of(engine);
    }

    /**
     * Saves the policy, and returns it as it now stands. The second-officer rule stays on until two officers have each
     * turned it off, or one has and does so again after the waiting period.
     */
    public PrivacySettings configure(PrivacySettings wanted) {
        engine.requireOfficer();
        return engine.db().write(sql -> {
            engine.privacy().approvals(engine.caller()).setRule(wanted.secondOfficer());
            PrivacySettings settings = wanted.write(sql);
            engine.audit()
                    .append(
                            sql,
                            "privacy.configure",
                            "",
                            Map.of(
                                    "second_officer",
                                    settings.secondOfficer(),
                                    "second_officer_off_asked",
                                    settings.secondOfficer() && !wanted.secondOfficer(),
                                    "suppression_months",
                                    settings.suppressionMonths(),
                                    "masked_kinds",
                                    settings.masked().size()));
            return settings;
        });
    }

    /** Writes a lost erasure ledger again, from the erasures that this vault's database has applied. */
    public void rebuildLedger() {
        engine.requireOfficer();
        engine.privacy().ledger().mend();
        engine.db().run(sql -> engine.audit().append(sql, "privacy.ledger_rebuild", "", Map.of()));
    }

    /** Copies the erasure ledger, which a restore on another machine needs. Returns the number of entries. */
    public int exportLedger(Path file) {
        engine.requirePerson();
        return engine.privacy().ledger().export(file);
    }
}
