package dev.memwarden.engine.working;

import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.write.WriteHook;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;

/** An agent's explicit writes: remember, update and delete. */
public final class AgentEdits {
    private final AgentAccess access;

    public AgentEdits(AgentAccess access) {
        this.access = access;
    }

    public List<WriteResult> remember(List<Draft> given) {
        List<Link> seen = access.read(access::lastServed).stream()
                .map(row -> new Link(Link.Relation.SERVED_BEFORE, row.id()))
                .toList();
        List<Draft> drafts = given.stream().map(draft -> place(draft, seen)).toList();
        List<WriteResult> results = new ArrayList<>(access.write(drafts, WriteHook.NONE));
        for (int i = 0; i < drafts.size(); i++) {
            // To say again what was forgotten or replaced is news, not a retry.
            if (drafts.get(i).sourceId() == null && repeatsThePast(drafts.get(i), results.get(i))) {
                results.set(i, rememberAgain(drafts.get(i)));
            }
        }
        return results;
    }

    public WriteResult update(String id, String text) {
        Memory old = access.read(sql -> changeable(sql, id)).memory();
        // An agent's rewording is not the user's words, and cannot make a web page's any better.
        Draft next = Draft.revising(old, text)
                .withOrigin(old.origin().atMost(Origin.AGENT))
                .withCreatedAt(old.tier() == Tier.EPISODIC ? old.createdAt() : access.now())
                .withImportance(null);
        return remember(List.of(next)).get(0);
    }

    public void delete(Collection<String> ids) {
        access.delete(
                sql -> ids.stream().distinct().map(id -> changeable(sql, id)).toList());
    }

    private Draft place(Draft draft, List<Link> seen) {
        if (draft.audience() != Audience.USER) {
            throw new VaultException(Reason.NOT_ALLOWED, "Only an officer can share a memory beyond its user.");
        }
        if (draft.lifecycle() != Status.ACTIVE) {
            throw new VaultException(Reason.NOT_ALLOWED, "An agent writes current memories. To end one, delete it.");
        }
        requireFreeForm(draft.kind());
        String replaces = draft.replaces();
        if (replaces != null) {
            access.read(sql -> changeable(sql, replaces));
        }
        Draft placed = draft.withScope(access.scope());
        if (access.isAgent() && draft.kind().equals(Kinds.NOTE)) {
            placed = placed.withText(PiiFinder.maskCredentials(draft.text()));
        }
        if (draft.origin() == Origin.AGENT) {
            placed = placed.withLinks(
                    Stream.concat(draft.links().stream(), seen.stream()).toList());
        }
        // The same words said twice are two turns, while the same note twice is one.
        return draft.tier() == Tier.EPISODIC && draft.createdAt() == null ? access.afresh(placed) : placed;
    }

    private WriteResult rememberAgain(Draft draft) {
        for (int occurrence = draft.occurrence() + 1; ; occurrence++) {
            WriteResult result = access.write(List.of(draft.withOccurrence(occurrence)), WriteHook.NONE)
                    .get(0);
            if (!repeatsThePast(draft, result)) {
                return result;
            }
        }
    }

    private static boolean repeatsThePast(Draft draft, WriteResult result) {
        return result instanceof WriteResult.Duplicate duplicate
                && draft.replaces() == null
                && EnumSet.of(Status.DELETED, Status.SUPERSEDED)
                        .contains(duplicate.existing().status());
    }

    private MemoryRow changeable(Sql sql, String id) {
        MemoryRow row = access.find(sql, id).orElseThrow(MemoryRows::notFound);
        if (row.memory().audience() != Audience.USER) {
            throw new VaultException(Reason.NOT_ALLOWED, "Only an officer can change a shared memory.");
        }
        requireFreeForm(row.memory().kind());
        return row;
    }

    // Blocks have limits and sharing, and checkpoints form a tree, all of which a plain write would get round.
    private static void requireFreeForm(String kind) {
        if (kind.equals(Kinds.BLOCK) || kind.equals(Kinds.CHECKPOINT)) {
            throw new VaultException(Reason.NOT_ALLOWED, "A " + kind + " is changed through its own operations.");
        }
    }
}
