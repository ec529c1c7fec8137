package dev.memwarden.engine.privacy.rights;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.approval.Act;
import dev.memwarden.engine.approval.Approvals;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.browse.MemoryFilter.Facet;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.privacy.erasure.Purge;
import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.text.Texts;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rules for how long memories are kept, counted from when each was said. {@link RetentionRunner} applies them unasked.
 * They suppress no one.
 */
public final class Retention {
    private static final int MOST_DAYS = 36_500;

    /**
     * Memories that the filter selects are kept for that many days. Where rules overlap, the shortest wins.
     *
     * @param confirmedAt since when it runs by itself; null for a rule of release 1 that no officer has confirmed
     */
    public record Rule(
            @JsonProperty("id") String id,
            @JsonProperty("filter") MemoryFilter filter,
            @JsonProperty("days") int days,
            @JsonProperty("confirmedAt") @Nullable Instant confirmedAt) {
        /** Such as "tier episodic, personal data health". */
        public String covers() {
            String narrowed = new TreeMap<>(filter.values())
                    .entrySet().stream()
                            .map(facet -> Texts.word(facet.getKey()).replace('_', ' ') + " " + facet.getValue())
                            .collect(Collectors.joining(", "));
            return narrowed.isEmpty() ? "all memories" : narrowed;
        }

        public boolean confirmed() {
            return confirmedAt != null;
        }

        /** What was said before this has expired. The filter's own limit holds if it is earlier. */
        Instant cutoff(Instant now) {
            Instant byAge = now.minus(Duration.ofDays(days));
            String until = filter.get(Facet.UNTIL);
            return until != null && Instant.parse(until).isBefore(byAge) ? Instant.parse(until) : byAge;
        }

        /** The filter for its memories that are past their time at that moment. */
        MemoryFilter expiredAt(Instant now) {
            return filter.with(Facet.UNTIL, cutoff(now));
        }
    }

    /**
     * What a rule would remove now: memories past their time, and what was derived from them.
     *
     * @param held how many stay, unserved, under a hold or a listed restriction
     * @param covered how many memories it covers, of any age
     */
    public record Due(Rule rule, long expired, long derived, long held, long covered, MemoryFilter expiredFilter) {}

    /** What applying the rules did. There is a problem if the files could not be purged. */
    public record Applied(long removed, long held, List<String> problems) {}

    private final Caller caller;
    private final Database db;
    private final AuditChain audit;
    private final Clock clock;
    private final Expiry expiry;
    private final Purge purge;
    private final Approvals approvals;

    public Retention(
            Caller caller,
            Database db,
            AuditChain audit,
            Clock clock,
            Expiry expiry,
            Purge purge,
            Approvals approvals) {
        this.caller = caller;
        this.db = db;
        this.audit = audit;
        this.clock = clock;
        this.expiry = expiry;
        this.purge = purge;
        this.approvals = approvals;
    }

    public List<Rule> rules() {
        caller.inspector();
        return db.read(RetentionRules::all);
    }

    /** What the rule would do if it were added. It is refused as {@link #add} would refuse it. */
    public Due tryOut(MemoryFilter filter, int days) {
        caller.inspector();
        return due(newRule(filter, days));
    }

    /** The rule is in force at once: what is already past it goes when the vault is next used. */
    public Rule add(MemoryFilter filter, int days) {
        caller.officer();
        Rule rule = newRule(filter, days);
        requireSecondOfficer(List.of(rule));
        change("retention.add", rule.id, rules -> rules.add(rule));
        return rule;
    }

    /** Lets a rule of release 1 run by itself from now on. */
    public void confirm(String id) {
        caller.officer();
        List<Rule> rules = rules();
        confirm(List.of(rules.get(indexOf(rules, id))));
    }

    private void confirm(List<Rule> rules) {
        List<Rule> waiting = rules.stream().filter(rule -> !rule.confirmed()).toList();
        if (!waiting.isEmpty()) {
            waiting.forEach(rule -> requireDefinite(rule.filter));
            requireSecondOfficer(waiting);
            db.run(sql -> waiting.forEach(rule -> markConfirmed(rule.id)));
        }
    }

    /** A rule removes by itself once it is in force, so that is the step that takes two. */
    private void requireSecondOfficer(List<Rule> rules) {
        String what = rules.stream()
                .map(rule -> "Keep for " + Texts.count(rule.days, "day", "days") + ": " + rule.covers())
                .collect(Collectors.joining("\n"));
        approvals.require(Act.RETENTION, what, what);
    }

    private void markConfirmed(String id) {
        change("retention.confirm", id, rules -> {
            int at = indexOf(rules, id);
            Rule rule = rules.get(at);
            if (!rule.confirmed()) {
                rules.set(at, new Rule(id, rule.filter, rule.days, clock.instant()));
            }
        });
    }

    public void remove(String id) {
        change("retention.remove", id, rules -> rules.remove(indexOf(rules, id)));
        Instant now = clock.instant();
        expiry.withholdOnly(db.read(RetentionRules::confirmed).stream()
                .flatMap(rule -> expiry.expired(rule, now).stream())
                .collect(Collectors.toSet()));
    }

    /** Changes no memory. */
    public List<Due> preview() {
        return rules().stream().map(this::due).toList();
    }

    /** Confirms every rule, removes for good what the preview shows, and purges the files as an erasure does. */
    public Applied apply(Progress progress) {
        Caller.Officer officer = caller.officer();
        progress.throwIfCancelled();
        confirm(rules());
        progress.report("Removing expired memories", 0, 2);
        Expiry.Tally tally = new Expiry.Tally();
        Instant now = clock.instant();
        rules().forEach(rule -> expiry.remove(rule, expiry.expired(rule, now), tally));
        db.run(
                officer,
                sql -> audit.append(
                        sql, "retention.apply", "", Map.of("removed", tally.removed, "held", tally.kept.size())));
        progress.report("Rewriting the vault's files", 1, 2);
        List<String> problems = purge.run().stream().toList();
        if (problems.isEmpty()) {
            db.run(OwedPurge.FILE::done);
        }
        purge.rebuildSummaries(tally.spaces);
        return new Applied(tally.removed, tally.kept.size(), problems);
    }

    private Rule newRule(MemoryFilter filter, int days) {
        if (days < 1 || days > MOST_DAYS) {
            throw VaultException.badInput("A rule keeps memories for 1 to " + MOST_DAYS + " days.");
        }
        requireDefinite(filter);
        requireKnownKind(filter.get(Facet.KIND));
        expiry.covered(filter);
        return new Rule(Ids.random(), filter, days, clock.instant());
    }

    private void requireKnownKind(@Nullable String kind) {
        if (kind == null || Kinds.BUILT_IN.contains(kind)) {
            return;
        }
        Set<String> known = new TreeSet<>(Kinds.BUILT_IN);
        known.addAll(db.read(sql -> sql.list("SELECT DISTINCT kind FROM memory", row -> row.getString(1))));
        if (!known.contains(kind)) {
            throw VaultException.badInput(
                    "There is no such kind of memory. The kinds are " + String.join(", ", known) + ".");
        }
    }

    private static void requireDefinite(MemoryFilter filter) {
        if (filter.get(Facet.MEANING) != null) {
            throw VaultException.badInput(
                    "A retention rule cannot go by meaning, since some memories are always the nearest. Use words.");
        }
    }

    private Due due(Rule rule) {
        Instant now = clock.instant();
        List<Long> expired = expiry.expired(rule, now);
        Conditions covered = expiry.covered(rule.filter);
        return db.read(sql -> {
            Expiry.Selection due = expiry.select(sql, expired);
            return new Due(
                    rule,
                    due.expired(),
                    due.going().size() - due.expired(),
                    due.kept().size(),
                    sql.number("SELECT count(*) FROM memory WHERE " + covered.sql(), covered.arguments()),
                    rule.expiredAt(now));
        });
    }

    private static int indexOf(List<Rule> rules, String id) {
        int at = rules.stream().map(Rule::id).toList().indexOf(id);
        if (at < 0) {
            throw new VaultException(VaultException.Reason.NOT_FOUND, "There is no retention rule with that id.");
        }
        return at;
    }

    private void change(String action, String id, Consumer<List<Rule>> change) {
        db.run(caller.officer(), sql -> {
            List<Rule> rules = new ArrayList<>(RetentionRules.all(sql));
            change.accept(rules);
            RetentionRules.save(sql, rules);
            audit.append(sql, action, id, Map.of());
        });
    }
}
