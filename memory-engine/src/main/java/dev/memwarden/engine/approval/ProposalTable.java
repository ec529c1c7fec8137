package dev.memwarden.engine.approval;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.keys.KeyInfo;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.keys.SlotKind;
import dev.memwarden.engine.store.Sql;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps the proposals that wait for a second officer, and counts the officers who stand behind each. */
final class ProposalTable {
    private final Caller caller;
    private final AuditChain audit;
    private final Clock clock;
    private final Keyring keyring;

    ProposalTable(Caller caller, AuditChain audit, Clock clock, Keyring keyring) {
        this.caller = caller;
        this.audit = audit;
        this.clock = clock;
        this.keyring = keyring;
    }

    /** Returns the id of the proposal that the act waits on, or empty if it may go ahead. */
    Optional<String> attempt(Sql sql, Act act, String digest, String detail) {
        List<ProposalRow> open = open(sql);
        sql.update(
                "DELETE FROM proposal WHERE id NOT IN " + Sql.LIST,
                open.stream().map(ProposalRow::id).toList());
        ProposalRow row = open.stream()
                .filter(one -> one.act() == act && one.digest().equals(digest))
                .findFirst()
                .orElse(null);
        if (row == null) {
            String id = Ids.random();
            sql.update(
                    "INSERT INTO proposal (id, act, digest, detail, proposer, proposed_at) VALUES (?, ?, ?, ?, ?, ?)",
                    id,
                    act,
                    digest,
                    detail,
                    me(),
                    clock.instant());
            audit.append(
                    sql,
                    "approval.propose",
                    id,
                    act == Act.END_RULE
                            ? Map.of("act", act, "alone_from", clock.instant().plus(Approvals.WAITING_PERIOD))
                            : Map.of("act", act));
            return Optional.of(id);
        }
        Set<String> officers = officers();
        boolean two = Stream.of(row.proposer(), row.approver(), me())
                        .filter(officers::contains)
                        .distinct()
                        .count()
                >= 2;
        Instant alone = row.aloneFrom();
        if (two || (alone != null && !clock.instant().isBefore(alone))) {
            close(sql, row, two ? "approval.use" : "approval.waited");
            return Optional.empty();
        }
        if (officers.contains(me()) && !me().equals(row.proposer()) && !me().equals(row.approver())) {
            second(sql, row);
        }
        return Optional.of(row.id());
    }

    void second(Sql sql, ProposalRow row) {
        sql.update("UPDATE proposal SET approver = ? WHERE id = ?", me(), row.id());
        audit.append(sql, "approval.approve", row.id(), Map.of("act", row.act()));
    }

    long close(Sql sql, ProposalRow row, String action) {
        sql.update("DELETE FROM proposal WHERE id = ?", row.id());
        return audit.append(sql, action, row.id(), Map.of("act", row.act(), "proposer", row.proposer()));
    }

    /** A proposal falls with its proposer's key, except that a waiting period goes on. */
    List<ProposalRow> open(Sql sql) {
        Set<String> officers = officers();
        return ProposalRow.unexpired(sql, clock.instant()).stream()
                .filter(row -> row.act() == Act.END_RULE || officers.contains(row.proposer()))
                .toList();
    }

    ProposalRow find(Sql sql, String id) {
        return open(sql).stream()
                .filter(row -> row.id().equals(id.strip()))
                .findFirst()
                .orElseThrow(() -> new VaultException(Reason.NOT_FOUND, "No open proposal has that id."));
    }

    Set<String> officers() {
        caller.inspector();
        return keyring.slots().stream()
                .filter(slot -> slot.kind() == SlotKind.OFFICER && !slot.revoked())
                .map(KeyInfo::id)
                .collect(Collectors.toSet());
    }

    String me() {
        return caller.actor().id();
    }
}
