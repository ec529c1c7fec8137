package dev.memwarden.engine.privacy.rights;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.browse.FilterSql;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.privacy.erasure.Purge;
import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.store.Ids;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Rules for how long memories are kept, counted from when each was said. Applying them suppresses no one. */
public final class Retention {
    private static final String RULES = "privacy.retention";
    private static final int MOST_DAYS = 36_500;

    /** Memories that the filter selects are kept for that many days. Where rules overlap, the shortest wins. */
    public record Rule(String id, MemoryFilter filter, int days) {
        /** Such as "tier episodic, personal data health". */
        public String covers() {
            String narrowed = new TreeMap<>(filter.values())
                    .entrySet().stream()
                            .map(facet -> (Texts.word(facet.getKey()) + " " + facet.getValue()).replace('_', ' '))
                            .collect(Collectors.joining(", "));
            return narrowed.isEmpty() ? "all memories" : narrowed;
        }

        /** The filter for its memories that are past their time at that moment. */
        MemoryFilter expiredAt(Instant now) {
            return filter.with(MemoryFilter.Facet.UNTIL, now.minus(Duration.ofDays(days)));
        }
    }

    /** What a rule would remove now: memories past their time, and what was derived from them. Held ones stay. */
    public record Due(Rule rule, long expired, long derived, long held, MemoryFilter expiredFilter) {}

    /** What applying the rules did. There is a problem if the files could not be purged. */
    public record Applied(long removed, long held, List<String> problems) {}

    private record Selection(long expired, Set<Long> going, Set<Long> held) {}

    private final Engine engine;

    public Retention(Engine engine) {
        this.engine = engine;
    }

    public List<Rule> rules() {
        engine.requirePerson();
        return List.of(Json.mapper()
                .readValue(engine.db().read(sql -> Settings.get(sql, RULES)).orElse("[]"), Rule[].class));
    }

    public Rule add(MemoryFilter filter, int days) {
        if (days < 1 || days > MOST_DAYS) {
            throw VaultException.badInput("A rule keeps memories for 1 to " + MOST_DAYS + " days.");
        }
        FilterSql.conditions(engine, filter);
        Rule rule = new Rule(Ids.random(), filter, days);
        change("retention.add", rule.id, rules -> rules.add(rule));
        return rule;
    }

    public void remove(String id) {
        change("retention.remove", id, rules -> {
            if (!rules.removeIf(rule -> rule.id.equals(id))) {
                throw new VaultException(VaultException.Reason.NOT_FOUND, "There is no retention rule with that id.");
            }
        });
    }

    /** Changes no memory. */
    public List<Due> preview() {
        return rules().stream()
                .map(rule -> {
                    Conditions where = expired(rule);
                    Selection due = engine.db().read(sql -> select(sql, where));
                    return new Due(
                            rule,
                            due.expired,
                            due.going.size() - due.expired,
                            due.held.size(),
                            rule.expiredAt(engine.clock().instant()));
                })
                .toList();
    }

    /** Removes for good what the preview shows, and purges the files as an erasure does. */
    public Applied apply(Progress progress) {
        engine.requireOfficer();
        List<Conditions> rules = rules().stream().map(this::expired).toList();
        Set<Long> held = new HashSet<>();
        Set<Long> spaces = new HashSet<>();
        progress.throwIfCancelled();
        progress.report("Removing expired memories", 0, 2);
        long removed = engine.db().write(sql -> {
            long count = 0;
            for (Conditions where : rules) {
                Selection due = select(sql, where);
                held.addAll(due.held);
                spaces.addAll(sql.numbers("SELECT DISTINCT space FROM memory WHERE row IN " + Sql.LIST, due.going));
                count += engine.states().remove(sql, due.going);
            }
            engine.audit().append(sql, "retention.apply", "", Map.of("removed", count, "held", held.size()));
            return count;
        });
        progress.report("Rewriting the vault's files", 1, 2);
        List<String> problems = new Purge(engine).run().stream().toList();
        Purge.rebuildSummaries(engine, spaces);
        return new Applied(removed, held.size(), problems);
    }

    private Conditions expired(Rule rule) {
        return FilterSql.conditions(engine, rule.expiredAt(engine.clock().instant()));
    }

    private Selection select(Sql sql, Conditions where) {
        List<Long> expired = sql.numbers("SELECT row FROM memory WHERE NOT held AND " + where.sql(), where.arguments());
        Set<Long> going = engine.lineage().withDependents(sql, expired);
        Set<Long> held =
                new HashSet<>(sql.numbers("SELECT row FROM memory WHERE held AND " + where.sql(), where.arguments()));
        held.addAll(sql.numbers("SELECT row FROM memory WHERE held AND row IN " + Sql.LIST, going));
        going.removeAll(held);
        return new Selection(expired.size(), going, held);
    }

    private void change(String action, String id, Consumer<List<Rule>> change) {
        engine.requireOfficer();
        engine.db().run(sql -> {
            List<Rule> rules = new ArrayList<>(rules());
            change.accept(rules);
            Settings.put(sql, RULES, Json.mapper().writeValueAsString(rules));
            engine.audit().append(sql, action, id, Map.of());
        });
    }
}
