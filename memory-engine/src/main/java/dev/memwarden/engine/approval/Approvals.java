package dev.memwarden.engine.approval;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The second-officer rule. While it is on, the first attempt at an {@link Act} only proposes it. It goes through once,
 * when two officers whose keys still stand have each attempted or approved exactly that. The recovery key is no officer
 * here, since whoever keeps it has a passphrase too.
 */
public final class Approvals {

    /** How long one officer waits to end the rule alone. */
    public static final Duration WAITING_PERIOD = Duration.ofDays(7);

    private static final String RULE = "privacy.second_officer";
    private static final String DISCLOSURE_RULE = "privacy.second_officer_for_disclosures";
    private static final int MAX_DETAIL = 4000;

    private final Caller caller;
    private final Database db;
    private final AuditChain audit;
    private final KeyedHash hash;
    private final Clock clock;
    private final Keyring keyring;
    private final Supplier<CaseProposals> cases;
    private final ProposalTable proposals;

    public Approvals(
            Caller caller,
            Database db,
            AuditChain audit,
            KeyedHash hash,
            Clock clock,
            Keyring keyring,
            Supplier<CaseProposals> cases) {
        this.caller = caller;
        this.db = db;
        this.audit = audit;
        this.hash = hash;
        this.clock = clock;
        this.keyring = keyring;
        this.cases = cases;
        proposals = new ProposalTable(caller, audit, clock, keyring);
    }

    public static boolean ruleIsOn(Sql sql) {
        return Settings.get(sql, RULE).map(Boolean::parseBoolean).orElse(false);
    }

    /** The open proposals, those for an erasure too, oldest first. */
    public List<Proposal> list() {
        Set<String> officers = proposals.officers();
        Map<String, String> names = keyring.names();
        Stream<Proposal> acts = db.read(proposals::open).stream()
                .map(row -> new Proposal(
                        row.id(),
                        row.act(),
                        row.detail(),
                        names.getOrDefault(row.proposer(), row.proposer()),
                        row.at(),
                        officers.contains(row.approver()) ? names.get(row.approver()) : null,
                        row.aloneFrom()));
        List<Proposal> erasures = db.read(sql -> ruleIsOn(sql) ? cases.get().list(sql, names) : List.of());
        return Stream.concat(acts, erasures.stream())
                .sorted(Comparator.comparing(Proposal::proposedAt))
                .toList();
    }

    /** What was turned down with a comment while it could still have been waiting, newest first. */
    public List<Rejection> rejections() {
        caller.inspector();
        return db.read(sql -> ProposalRow.rejections(sql, clock.instant(), keyring.names()));
    }

    /** Agrees to another officer's proposal, which either of them can then carry out. The rule itself ends at once. */
    public void approve(String id) {
        db.run(requireOwnPassphrase(), sql -> {
            if (cases.get().has(sql, id)) {
                throw VaultException.badInput(
                        "An erasure is approved where its matches can be read: under its request in Privacy, or with \"memwarden erase --request REF --approve\".");
            }
            ProposalRow row = proposals.find(sql, id);
            if (row.proposer().equals(proposals.me())) {
                throw new VaultException(
                        Reason.NOT_ALLOWED, "Another officer must approve it, with their own passphrase.");
            }
            if (row.act() == Act.END_RULE) {
                setRule(false);
            } else {
                proposals.second(sql, row);
            }
        });
    }

    /** Any officer may turn a proposal down, the one who made it too. */
    public void reject(String id) {
        reject(id, "");
    }

    /** {@link #reject(String)} with a comment for the first officer. An erasure's goes into its request's notes. */
    public void reject(String id, String comment) {
        String why = comment.isBlank() ? "" : AuditChain.requireReason(comment);
        db.run(caller.officer(), sql -> {
            if (cases.get().has(sql, id)) {
                cases.get().reject(sql, id, caller.actor().name(), why);
                return;
            }
            long entry = proposals.close(sql, proposals.find(sql, id), "approval.reject");
            if (!why.isEmpty()) {
                audit.note(sql, entry, why);
            }
        });
    }

    /** Whether an access package or a portable export takes two officers as well. */
    public boolean coversDisclosures() {
        caller.inspector();
        return db.read(sql -> Settings.get(sql, DISCLOSURE_RULE).isPresent());
    }

    /** Returns whether disclosures are covered afterwards. It takes two officers to end that. */
    public boolean coverDisclosures(boolean wanted) {
        return db.write(caller.officer(), sql -> {
            if (wanted && !ruleIsOn(sql)) {
                throw VaultException.badInput("Turn the second-officer rule on first. Then it can cover disclosures.");
            }
            boolean on = Settings.get(sql, DISCLOSURE_RULE).isPresent();
            if (wanted == on
                    || (!wanted
                            && proposals
                                    .attempt(sql, Act.END_DISCLOSURE_RULE, "", "")
                                    .isPresent())) {
                return on;
            }
            Settings.put(sql, DISCLOSURE_RULE, wanted ? "true" : null);
            audit.append(sql, "approval.disclosures", "", Map.of("covered", wanted));
            return wanted;
        });
    }

    /** {@link #require} for giving a person their data, where the rule covers that. */
    public void requireForDisclosure(String detail, Object... exactly) {
        if (coversDisclosures()) {
            require(Act.DISCLOSE, detail, exactly);
        }
    }

    /** Returns whether the rule is on afterwards. Ending it is an act like the others, but can also be waited for. */
    public boolean setRule(boolean wanted) {
        return db.write(caller.officer(), sql -> {
            boolean on = ruleIsOn(sql);
            if (wanted && !on && proposals.officers().size() < 2) {
                throw VaultException.badInput("The second-officer rule needs two officers. Add another officer first.");
            }
            if (wanted == on
                    || (!wanted && proposals.attempt(sql, Act.END_RULE, "", "").isPresent())) {
                return on;
            }
            Settings.put(sql, RULE, String.valueOf(wanted));
            Settings.put(sql, DISCLOSURE_RULE, null);
            sql.update("DELETE FROM proposal");
            audit.append(sql, wanted ? "approval.rule_on" : "approval.rule_off", "", Map.of());
            return wanted;
        });
    }

    /**
     * Returns if the act may go ahead, which uses up its approval. Call it outside a transaction, so that the proposal
     * outlives the refusal.
     *
     * @param exactly whatever tells this act from another of its kind, so that a change voids the approval
     * @throws VaultException {@link Reason#NOT_ALLOWED} if it waits for a second officer
     */
    public void require(Act act, String detail, Object... exactly) {
        if (db.inTransaction()) {
            throw new IllegalStateException("A refusal would roll the proposal back");
        }
        waitingFor(
                        act,
                        detail,
                        hash.id(
                                "proposal",
                                Stream.of(exactly).map(String::valueOf).toArray()))
                .ifPresent(id -> {
                    throw new VaultException(
                            Reason.NOT_ALLOWED,
                            "This takes a second officer, so it was only proposed. Another officer approves it under Settings › Approvals, or with \"memwarden approval approve "
                                    + id + "\". Then do it again.");
                });
    }

    /**
     * {@link #require} for a caller that has an answer for waiting: the id of the proposal, or empty to go ahead.
     *
     * @param digest an opaque id of exactly what is to be done
     */
    public Optional<String> waitingFor(Act act, String detail, String digest) {
        if (!db.read(Approvals::ruleIsOn)) {
            return Optional.empty();
        }
        return db.write(
                requireOwnPassphrase(), sql -> proposals.attempt(sql, act, digest, Texts.head(detail, MAX_DETAIL)));
    }

    /** Whether a proposer's slot and an approver's name are two officers whose keys still stand. */
    public boolean areTwoOfficers(String proposer, String approverName) {
        Set<String> officers = proposals.officers();
        return officers.contains(proposer)
                && keyring.names().entrySet().stream()
                        .anyMatch(slot -> slot.getValue().equals(approverName)
                                && !slot.getKey().equals(proposer)
                                && officers.contains(slot.getKey()));
    }

    /** Refuses any key that does not count as one of the two. */
    public Caller.Officer requireOwnPassphrase() {
        Caller.Officer officer = caller.officer();
        if (!proposals.officers().contains(proposals.me())) {
            throw new VaultException(
                    Reason.NOT_ALLOWED,
                    "This takes two officers, and the recovery key counts as neither. Unlock with your own passphrase. If that is lost, ask to end the second-officer rule, which takes "
                            + WAITING_PERIOD.toDays() + " days.");
        }
        return officer;
    }

    /** What every officer and auditor is told on unlocking. */
    public List<String> notices() {
        if (!db.read(Approvals::ruleIsOn)) {
            return List.of();
        }
        List<String> notices = new ArrayList<>();
        for (ProposalRow row : db.read(proposals::open)) {
            Instant alone = row.aloneFrom();
            if (alone != null) {
                notices.add(
                        "It was proposed to end the second-officer rule. From " + alone.truncatedTo(ChronoUnit.SECONDS)
                                + " one officer can end it alone. Any officer can stop that under Settings › Approvals, or with \"memwarden approval reject "
                                + row.id() + "\".");
            }
        }
        if (notices.isEmpty() && proposals.officers().size() < 2) {
            notices.add(
                    "The second-officer rule is on, and there is only one officer, so nothing can be erased. Turn it off under Settings › Privacy, or with \"memwarden privacy --second-officer false\", and again after "
                            + WAITING_PERIOD.toDays() + " days.");
        }
        return notices;
    }

    /** A proposed rectification or disclosure quotes memories, and must not outlive them. */
    public static void dropQuotations(Sql sql) {
        sql.update("DELETE FROM proposal WHERE act IN (?, ?)", Act.RECTIFY, Act.DISCLOSE);
    }
}
