package dev.memwarden.engine.approval;

import dev.memwarden.engine.store.Sql;
import java.util.List;
import java.util.Map;

/** The proposals that are kept with a request. Each is named by the request's id or reference. */
public interface CaseProposals {
    /** The officers' names are by key slot. */
    List<Proposal> list(Sql sql, Map<String, String> officers);

    boolean has(Sql sql, String id);

    /** Keeps the comment, which may be empty, with the request. */
    void reject(Sql sql, String id, String officer, String comment);
}
