package dev.memwarden.engine.privacy.proof;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.ledger.Cases;
import dev.memwarden.engine.sources.SourceSearch;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The certificates of this vault's erasures. An erasure is named by its id, or by its request's id or reference. */
public final class Certificates {

    private final Caller caller;
    private final Database db;
    private final CertificateIssuer issuer;
    private final SourceSearch sourceSearch;

    public Certificates(Caller caller, Database db, CertificateIssuer issuer, SourceSearch sourceSearch) {
        this.caller = caller;
        this.db = db;
        this.issuer = issuer;
        this.sourceSearch = sourceSearch;
    }

    /** The latest edition for each request, newest first. */
    public List<Certificate> list() {
        caller.inspector();
        return db.read(Certificates::latest);
    }

    public Optional<Certificate> find(String erasure) {
        caller.inspector();
        return db.read(sql -> find(sql, erasure));
    }

    public Certificate get(String erasure) {
        caller.inspector();
        return db.read(sql -> require(sql, erasure));
    }

    /**
     * Searches the outside sources again, and signs a new edition with them and the copies as they stand now.
     *
     * @param declaredClean the ids of sources that the officer cleaned by hand; that counts for nothing where the person is still found
     */
    public Certificate reissue(String erasure, Set<String> declaredClean) {
        Caller.Officer officer = caller.officer();
        String id = get(erasure).erasure();
        sourceSearch.checkAll(List.of(id), Progress.NONE);
        return db.write(officer, sql -> issuer.reissue(sql, id, declaredClean));
    }

    public static List<Certificate> latest(Sql sql) {
        return sql.list(
                "SELECT document, max(issued_at * 1000 + edition % 1000) FROM certificate GROUP BY document ->> '$.case.request' ORDER BY issued_at DESC",
                row -> new Certificate(row.getString(1)));
    }

    public static Optional<Certificate> find(Sql sql, String erasure) {
        String latest = Cases.latestWith(sql, erasure);
        return latest(sql).stream()
                .filter(one -> one.erasure().equals(latest)
                        || one.erasure().equals(erasure)
                        || one.request().equals(erasure)
                        || one.reference().equalsIgnoreCase(erasure))
                .findFirst();
    }

    public static Certificate require(Sql sql, String erasure) {
        return find(sql, erasure)
                .orElseThrow(() -> new VaultException(
                        VaultException.Reason.NOT_FOUND, "There is no certificate with that reference."));
    }
}
