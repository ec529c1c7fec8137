package dev.memwarden.engine.privacy.proof;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.keys.SignedJson;
import dev.memwarden.engine.ledger.Cases;
import dev.memwarden.engine.privacy.requests.RequestTable;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.wiring.Engine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** The certificates of this vault's erasures. An erasure is named by its id, or by its request's id or reference. */
public final class Certificates {
    private final Engine engine;

    public Certificates(Engine engine) {
        this.engine = engine;
    }

    /** The latest edition for each request, newest first. */
    public List<Certificate> list() {
        engine.requirePerson();
        return engine.db()
                .read(sql -> sql.list(
                        "SELECT document, max(issued_at * 1000 + edition % 1000) FROM certificate GROUP BY document ->> '$.case.request' ORDER BY issued_at DESC",
                        row -> new Certificate(row.getString(1))));
    }

    public Optional<Certificate> find(String erasure) {
        String latest = engine.db().read(sql -> Cases.latestWith(sql, erasure));
        return list().stream()
                .filter(one -> one.erasure().equals(latest)
                        || one.erasure().equals(erasure)
                        || one.request().equals(erasure)
                        || one.reference().equalsIgnoreCase(erasure))
                .findFirst();
    }

    public Certificate get(String erasure) {
        return find(erasure)
                .orElseThrow(() -> new VaultException(
                        VaultException.Reason.NOT_FOUND, "There is no certificate with that reference."));
    }

    /**
     * Searches the outside sources again, and signs a new edition with them and the copies as they stand now.
     *
     * @param declaredClean the ids of sources that the officer cleaned by hand; that counts for nothing where the person is still found
     */
    public Certificate reissue(String erasure, Set<String> declaredClean) {
        engine.requireOfficer();
        String id = get(erasure).erasure();
        engine.imports().sourceSearch().checkAll(List.of(id), Progress.NONE);
        return engine.db().write(sql -> {
            List<Report.Source> all =
                    new CertificateContent(engine, sql, id).sources().all();
            Report.update(sql, id, report -> report.listing(all).declaringClean(declaredClean));
            return issue(sql, id);
        });
    }

    /** Signs a new edition for the erasure's case if its sources no longer stand as its certificate says. */
    public void refresh(Sql sql, String erasure) {
        String latest = Cases.latestWith(sql, erasure);
        if (sql.exists("SELECT 1 FROM certificate WHERE erasure = ?", latest)
                && !new CertificateContent(engine, sql, latest)
                        .sources()
                        .json()
                        .toString()
                        .equals(Json.mapper()
                                .readTree(newest(sql, latest).orElseThrow().json())
                                .path("sources")
                                .toString())) {
            issue(sql, latest);
        }
    }

    private static Optional<Certificate> newest(Sql sql, String erasure) {
        return sql.first(
                "SELECT document FROM certificate WHERE erasure IN " + Sql.LIST + " ORDER BY edition DESC",
                row -> new Certificate(row.getString(1)),
                Cases.erasuresWith(sql, erasure));
    }

    /** Signs the next edition for a verified erasure. Its request closes with it, unless it says partly erased. */
    public Certificate issue(Sql sql, String erasure) {
        Optional<Certificate> before = newest(sql, erasure);
        long edition = 1
                + sql.number(
                        "SELECT max(edition) FROM certificate WHERE erasure IN " + Sql.LIST,
                        Cases.erasuresWith(sql, erasure));
        engine.audit().append(sql, "erasure.certify", erasure, Map.of("edition", edition));
        CertificateContent now = new CertificateContent(engine, sql, erasure);
        Report.update(sql, erasure, report -> report.listing(now.sources().all()));
        ObjectNode content = now.of(edition);
        String document = SignedJson.sign(engine.keyring(), Certificate.FORMAT, Certificate.VERSION, content);
        sql.update(
                "INSERT INTO certificate (id, erasure, edition, issued_at, document) VALUES (?, ?, ?, ?, ?)",
                Ids.random(),
                erasure,
                edition,
                engine.clock().millis(),
                document);
        Certificate certificate = new Certificate(document);
        RequestTable requests = new RequestTable(engine);
        if (certificate.outcome() != Certificate.Outcome.PARTLY_ERASED) {
            requests.complete(sql, certificate.request(), certificate.outcome().words());
            Cases.close(sql, certificate.request());
        } else if (before.filter(old -> old.outcome() != Certificate.Outcome.PARTLY_ERASED)
                .isPresent()) {
            requests.reopen(sql, certificate.request());
        }
        return certificate;
    }
}
