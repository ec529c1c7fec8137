package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.privacy.proof.Certificate;
import dev.memwarden.engine.privacy.proof.CertificateIssuer;
import dev.memwarden.engine.privacy.proof.Certificates;
import dev.memwarden.engine.privacy.proof.Report;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.RequestTable;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The last steps of an erasure: purge the files, read them, and sign only if they are clean. */
public final class Certification {
    private final Database db;
    private final AuditChain audit;
    private final Purge purge;
    private final ResidueCheck check;
    private final CertificateIssuer certificates;
    private final RequestTable requests;

    public Certification(
            Database db,
            AuditChain audit,
            Purge purge,
            ResidueCheck check,
            CertificateIssuer certificates,
            RequestTable requests) {
        this.db = db;
        this.audit = audit;
        this.purge = purge;
        this.check = check;
        this.certificates = certificates;
        this.requests = requests;
    }

    /**
     * Holds the write lock from the purge to the certificate, so that what was checked is what is certified.
     *
     * @param delayed by erasure, why it cannot be certified yet
     */
    List<ErasureResult> run(
            Caller.Officer officer, List<Pending> erasures, Map<String, String> delayed, Progress progress) {
        return db.maintain(sql -> purgeAndCertify(officer, sql, erasures, delayed, progress));
    }

    private List<ErasureResult> purgeAndCertify(
            Caller.Officer officer, Sql sql, List<Pending> erasures, Map<String, String> delayed, Progress progress) {
        progress.report("Rewriting the vault's files", 2, ErasureRunner.STEPS);
        Optional<String> obstacle = purge.run(sql);
        if (obstacle.isPresent()) {
            return erasures.stream()
                    .map(pending -> unverified(sql, pending, List.of(obstacle.get())))
                    .toList();
        }
        progress.report("Reading every page", 3, ErasureRunner.STEPS);
        ResidueCheck.Reading residue = check.read(sql, erasures);
        progress.report("Signing the certificate", 4, ErasureRunner.STEPS);
        List<ErasureResult> results = erasures.stream()
                .map(pending -> delayed.containsKey(pending.id())
                        ? unverified(sql, pending, List.of(delayed.get(pending.id())))
                        : db.write(officer, writing -> conclude(writing, pending, residue.of(pending))))
                .toList();
        Purge.checkpoint(sql);
        return results;
    }

    private ErasureResult conclude(Sql sql, Pending pending, ResidueCheck.Verdict verdict) {
        if (!verdict.problems().isEmpty()) {
            sql.update("UPDATE erasure SET blocked = 1 WHERE id = ?", pending.id());
            audit.append(
                    sql,
                    "erasure.unverified",
                    pending.id(),
                    Map.of("problems", verdict.problems().size()));
            return unverified(sql, pending, verdict.problems());
        }
        boolean mine = sql.update(
                        "UPDATE erasure SET pending = NULL, blocked = 0 WHERE id = ? AND pending IS NOT NULL",
                        pending.id())
                > 0;
        audit.append(
                sql,
                "erasure.verify",
                pending.id(),
                Map.of("pages", verdict.checks().pages()));

        if (pending.entry().corrects()) {
            // The row only made the replay safe against a crash. A rectification is no erasure, and no source owes one.
            sql.update("DELETE FROM erasure WHERE id = ?", pending.id());
        }
        if (!pending.certifies()) {
            if (!sql.exists("SELECT 1 FROM certificate WHERE erasure = ?", pending.id())) {
                requests.complete(sql, pending.entry().request(), Request.Closing.FROM_LEDGER);
            }
            return new ErasureResult(pending.id(), pending.entry().memories().size(), List.of(), null);
        }
        if (mine) {
            Report.update(sql, pending.id(), report -> report.checked(verdict.checks()));
        }
        Certificate certificate =
                mine ? certificates.issue(sql, pending.id()) : Certificates.require(sql, pending.id());

        return new ErasureResult(pending.id(), Report.read(sql, pending.id()).total(), List.of(), certificate);
    }

    private static ErasureResult unverified(Sql sql, Pending pending, List<String> problems) {
        long erased = pending.certifies()
                ? Report.read(sql, pending.id()).total()
                : pending.entry().memories().size();
        return new ErasureResult(pending.id(), erased, problems, null);
    }
}
