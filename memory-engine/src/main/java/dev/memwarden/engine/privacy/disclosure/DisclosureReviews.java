package dev.memwarden.engine.privacy.disclosure;

import dev.memwarden.engine.Link;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Opens disclosure reviews, and keeps an officer's rulings with the case. */
public final class DisclosureReviews {
    private final Caller caller;
    private final Database db;
    private final AuditChain audit;

    public DisclosureReviews(Caller caller, Database db, AuditChain audit) {
        this.caller = caller;
        this.db = db;
        this.audit = audit;
    }

    /**
     * Proposes what to give of each match, and adds the rulings that were saved. It changes nothing.
     *
     * @param request the case that is being answered; null for a review that is not saved
     */
    public DisclosureReview open(SearchResult found, @Nullable Request request, Progress progress) {
        caller.inspector();
        DisclosureReview review = new DisclosureReview(
                found, request, new Proposer(found).entries(progress), db.read(sql -> sources(sql, found)));
        Map<String, Ruling> saved = request == null ? new HashMap<>() : db.read(sql -> saved(sql, request.id()));
        saved.keySet().retainAll(review.entries().stream().map(Entry::id).collect(Collectors.toSet()));
        return review.ruling(saved);
    }

    /**
     * The review with these rulings, by memory id, in place of any earlier ones. They are saved if it has a case.
     *
     * @throws VaultException {@code BAD_INPUT} for an id that is no match; {@code CONFLICT} if the case is closed
     */
    public DisclosureReview rule(DisclosureReview review, Map<String, Ruling> rulings) {
        Caller.Officer officer = caller.officer();
        DisclosureReview ruled = review.ruling(rulings);
        Request request = review.request();
        if (request == null || rulings.isEmpty()) {
            return ruled;
        }
        if (!request.open()) {
            throw new VaultException(
                    VaultException.Reason.CONFLICT, "The request is closed, so its review cannot change.");
        }
        db.run(officer, sql -> {
            for (Entry entry : ruled.entries()) {
                Ruling ruling = entry.ruling();
                if (ruling != null && rulings.containsKey(entry.id())) {
                    sql.update(
                            "INSERT OR REPLACE INTO disclosure_ruling (memory, request, action, text, reason)"
                                    + " SELECT row, ?, ?, ?, ? FROM memory WHERE id = ?",
                            request.id(),
                            ruling.action(),
                            ruling.text(),
                            ruling.reason(),
                            entry.id());
                }
            }
            audit.append(sql, "privacy.disclosure_review", request.id(), Map.of("memories", rulings.size()));
        });
        return ruled;
    }

    /** The ids of the memories with a saved ruling, among them those that an officer added to the search by hand. */
    public Set<String> ruledOn(@Nullable Request request) {
        caller.inspector();
        return request == null
                ? Set.of()
                : db.read(sql -> saved(sql, request.id())).keySet();
    }

    private static Map<String, List<String>> sources(Sql sql, SearchResult found) {
        Map<String, List<String>> sources = new HashMap<>();
        sql.each(
                "SELECT child.id, parent.id FROM memory child JOIN link ON link.child = child.row"
                        + " JOIN memory parent ON parent.row = link.parent WHERE relation <> ? AND child.id IN "
                        + Sql.LIST,
                row -> sources.computeIfAbsent(row.getString(1), any -> new ArrayList<>())
                        .add(row.getString(2)),
                Link.Relation.SERVED_BEFORE,
                found.matches().stream().map(match -> match.memory().id()).toList());
        return sources;
    }

    private static Map<String, Ruling> saved(Sql sql, String request) {
        Map<String, Ruling> saved = new HashMap<>();
        sql.each(
                "SELECT id, action, ruling.text, reason FROM disclosure_ruling ruling"
                        + " JOIN memory ON memory.row = ruling.memory WHERE request = ?",
                row -> saved.put(
                        row.getString(1),
                        new Ruling(
                                Texts.constant(Ruling.Action.class, row.getString(2)),
                                row.getString(3),
                                row.getString(4))),
                request);
        return saved;
    }
}
