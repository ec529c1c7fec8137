package dev.memwarden.engine.privacy.proof;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.keys.SignedJson;
import dev.memwarden.engine.store.Ids;
import dev.memwarden.engine.store.Sql;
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

    /** The latest edition of each, newest first. */
    public List<Certificate> list() {
        engine.requirePerson();
        return engine.db()
                .read(sql -> sql.list(
                        "SELECT document, max(edition) FROM certificate GROUP BY erasure ORDER BY issued_at DESC",
                        row -> new Certificate(row.getString(1))));
    }

    public Optional<Certificate> find(String erasure) {
        return list().stream()
                .filter(one -> one.erasure().equals(erasure)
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
     * Signs a new edition, with the outside sources and copies as they stand now.
     *
     * @param declaredClean the ids of sources that the officer cleaned by hand; the certificate says it was not checked
     */
    public Certificate reissue(String erasure, Set<String> declaredClean) {
        engine.requireOfficer();
        String id = get(erasure).erasure();
        return engine.db().write(sql -> {
            Report.update(sql, id, report -> report.declaringClean(declaredClean));
            return issue(sql, id);
        });
    }

    /** Signs the next edition for a verified erasure. */
    public Certificate issue(Sql sql, String erasure) {
        long edition = 1 + sql.number("SELECT max(edition) FROM certificate WHERE erasure = ?", erasure);
        engine.audit().append(sql, "erasure.certify", erasure, Map.of("edition", edition));
        ObjectNode content = new CertificateContent(engine, sql, erasure).of(edition);
        String document = SignedJson.sign(engine.keyring(), Certificate.FORMAT, Certificate.VERSION, content);
        sql.update(
                "INSERT INTO certificate (id, erasure, edition, issued_at, document) VALUES (?, ?, ?, ?, ?)",
                Ids.random(),
                erasure,
                edition,
                engine.clock().millis(),
                document);
        return new Certificate(document);
    }
}
