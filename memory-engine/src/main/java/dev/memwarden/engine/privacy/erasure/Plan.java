package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.privacy.Decision;
import dev.memwarden.engine.privacy.proof.Report;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.search.SharedContacts;
import dev.memwarden.engine.sources.SourceKin;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The exact memories that an order removes, rewrites and leaves, worked out inside one transaction. */
final class Plan {
    private final MemoryRows rows;
    private final Lineage lineage;
    private final Remnants remnants;
    private final KeyedHash hash;
    private final Sql sql;
    private final Order order;
    private final Subject subject;
    private final SubjectMatcher matcher;
    private final Map<String, Match> matches = new LinkedHashMap<>();
    private final Map<String, MemoryRow> toErase = new LinkedHashMap<>();
    private final Map<String, MemoryRow> held = new LinkedHashMap<>();
    private final Map<String, Remainder> remainders = new LinkedHashMap<>();
    private final Set<String> goingWithOthers = new HashSet<>();

    Plan(MemoryRows rows, Lineage lineage, Remnants remnants, KeyedHash hash, Sql sql, Order order) {
        this.rows = rows;
        this.lineage = lineage;
        this.remnants = remnants;
        this.hash = hash;
        this.sql = sql;
        this.order = order;
        subject = SharedContacts.personal(order.preview());
        matcher = new SubjectMatcher(subject);
        order.preview().matches().forEach(match -> matches.put(match.memory().id(), match));
        for (long number : SourceKin.withDependents(lineage, sql, chosenRows())) {
            rows.byRow(sql, number).filter(row -> !isKept(row.id())).ifPresent(this::take);
        }
        toErase.values().forEach(row -> remainderOf(row).ifPresent(rest -> remainders.put(row.id(), rest)));
    }

    /**
     * Makes plans that begin together agree. A memory that several of them take is stored again once, by the first,
     * without any of their subjects.
     */
    static void reconcile(List<Plan> plans) {
        Map<String, Plan> first = new HashMap<>();
        for (Plan plan : plans) {
            for (String id : plan.toErase.keySet()) {
                Plan earlier = first.putIfAbsent(id, plan);
                if (earlier != null) {
                    Remainder own = plan.remainders.remove(id);
                    earlier.remainders.computeIfPresent(
                            id,
                            (any, rest) -> own == null ? null : rest.and(own).orElse(null));
                }
            }
        }
        plans.forEach(plan -> plan.goingWithOthers.addAll(first.keySet()));
    }

    Order order() {
        return order;
    }

    /** The order's subject, without the mailboxes and numbers that they share with others. */
    Subject subject() {
        return subject;
    }

    /** The accounts of other people with the subject's name, of which nothing is erased. */
    Set<Scope> namesakes() {
        Map<Boolean, Set<Scope>> accounts = matches.values().stream()
                .filter(match -> match.clue() == Clue.OTHER_HOLDER)
                .map(Match::memory)
                .collect(Collectors.partitioningBy(
                        memory -> toErase.containsKey(memory.id()) || isKeptOnLegalGround(memory.id()),
                        Collectors.mapping(
                                memory -> Scope.ofUser(memory.scope().user())
                                        .withTenant(memory.scope().tenant()),
                                Collectors.toSet())));
        Set<Scope> others = new HashSet<>(accounts.getOrDefault(false, Set.of()));
        others.removeAll(accounts.getOrDefault(true, Set.of()));
        return others;
    }

    /** The rows whose records have to change at their source: not those that only stood under the subject's name. */
    List<Long> owedAtSource() {
        return toErase.values().stream()
                .filter(row -> !(remainders.containsKey(row.id())
                        && remainders.get(row.id()).keepsText()
                        && row.memory().metadata().containsKey("heading")))
                .map(MemoryRow::row)
                .toList();
    }

    Collection<MemoryRow> toErase() {
        return toErase.values();
    }

    List<Rewrite> rewrites() {
        return toErase.values().stream().flatMap(row -> rewriteOf(row).stream()).toList();
    }

    List<LedgerEntry.Remnant> remnants() {
        return toErase.values().stream()
                .flatMap(row -> rewriteOf(row)
                        .flatMap(rewrite -> remnants.of(
                                row.memory(),
                                Objects.requireNonNull(remainders.get(row.id())).cuts(),
                                rewrite.draft()))
                        .stream())
                .toList();
    }

    long held() {
        return held.size();
    }

    /** The matches that stay: held, kept or undecided. */
    List<String> left() {
        return Stream.concat(matches.keySet().stream(), held.keySet().stream())
                .filter(id -> !toErase.containsKey(id) && !goingWithOthers.contains(id))
                .distinct()
                .toList();
    }

    /** The possible matches that stay, and lose their chat's title since it names the subject and no namesake. */
    List<String> untitled() {
        return left().stream()
                .flatMap(id -> Stream.ofNullable(matches.get(id)))
                .filter(match -> !match.certain() && match.clue() != Clue.NAMESAKE && match.clue() != Clue.OTHER_HOLDER)
                .map(Match::memory)
                .filter(memory ->
                        !matcher.findCertain(Fields.titleOf(memory)).isEmpty() && !isKeptOnLegalGround(memory.id()))
                .flatMap(memory -> rows.byId(sql, memory.id()).stream())
                .filter(row -> !row.state().held())
                .map(MemoryRow::id)
                .toList();
    }

    long undecided() {
        return left().stream()
                .filter(id -> !held.containsKey(id) && !isKept(id) && !isCertain(id))
                .count();
    }

    /** How many matches were kept for each reason. */
    List<Report.Kept> kept() {
        Map<Report.Kept, Long> counts = left().stream()
                .filter(this::isKept)
                .map(id -> new Report.Kept(
                        PiiFinder.mask(
                                clean(decisionOn(id).text()),
                                Set.of(PiiType.PERSON, PiiType.EMAIL_ADDRESS, PiiType.PHONE_NUMBER)),
                        isCertain(id),
                        0,
                        isKeptOnLegalGround(id)))
                .collect(Collectors.groupingBy(Function.identity(), LinkedHashMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .map(one -> new Report.Kept(
                        one.getKey().reason(),
                        one.getKey().certain(),
                        one.getValue(),
                        one.getKey().legalGround()))
                .toList();
    }

    /** The memories that are the person's and stay on a legal ground. Those about someone else are not among them. */
    List<MemoryRow> keptOnLegalGround() {
        return left().stream()
                .filter(this::isKeptOnLegalGround)
                .flatMap(id -> rows.byId(sql, id).stream())
                .toList();
    }

    /** How the subject's identifiers were really written, for the search of the files. */
    List<String> spellings() {
        return matches.values().stream()
                .flatMap(match -> match.mentions().stream()
                        .filter(mention -> mention.clue().certain())
                        .map(mention -> match.memory().text().substring(mention.start(), mention.end())))
                .distinct()
                .toList();
    }

    /** Changes with any item, or with what is to become of it. */
    String digest() {
        Stream<String> items = Stream.of(
                        toErase.keySet().stream(),
                        rewrites().stream()
                                .map(rewrite ->
                                        rewrite.memory().id() + rewrite.memory().text()),
                        order.preview().subject().all().stream())
                .flatMap(Function.identity());
        return hash.id("erasure-plan", items.sorted().toArray());
    }

    /** Free text without anything that may name the subject. */
    String clean(String text) {
        return matcher.redact(text);
    }

    private List<Long> chosenRows() {
        List<Long> chosen = new ArrayList<>();
        Set<String> ids = new LinkedHashSet<>(matches.keySet());
        // An officer may add a memory that no rule could find, such as a description of the person.
        order.decisions().keySet().stream()
                .filter(id -> !matches.containsKey(id))
                .forEach(id -> ids.add(inTenant(rows.require(sql, id)).id()));
        for (String id : ids) {
            if (!isKept(id) && (isCertain(id) || order.decisions().containsKey(id))) {
                rows.byId(sql, id).ifPresent(row -> chosen.addAll(withHistory(row)));
            }
        }
        // What was derived falls only with its source, which the officer may have kept or a hold may cover.
        chosen.removeIf(
                number -> rows.byRow(sql, number).filter(this::isPassedOver).isPresent());
        return chosen;
    }

    private MemoryRow inTenant(MemoryRow row) {
        if (subject.tenant() != null
                && !subject.tenant().equals(row.memory().scope().tenant())) {
            throw VaultException.badInput("A memory that was named is in another tenant than the one being searched.");
        }
        return row;
    }

    /** Whether the row does not itself start an erasure. If it is held, this also counts it as held. */
    private boolean isPassedOver(MemoryRow row) {
        if (row.state().held()) {
            take(row);
        }
        Match match = matches.get(row.id());
        boolean onlyDerived = match != null
                && match.clue() == Clue.DERIVED
                && !order.decisions().containsKey(row.id());
        return row.state().held() || onlyDerived || isKept(row.id());
    }

    private List<Long> withHistory(MemoryRow row) {
        return row.memory().version() == 1
                ? List.of(row.row())
                : rows.versions(sql, row.memory().firstId()).stream()
                        .map(MemoryRow::row)
                        .filter(number -> number <= row.row())
                        .toList();
    }

    private void take(MemoryRow row) {
        if (!row.erasing()) {
            (row.state().held() ? held : toErase).put(row.id(), row);
        }
    }

    private Optional<Rewrite> rewriteOf(MemoryRow row) {
        return Optional.ofNullable(remainders.get(row.id()))
                .map(rest -> rest.rewrite(lineage.links(sql, row.row()).stream()
                                .filter(link -> !toErase.containsKey(link.memoryId())
                                        && !goingWithOthers.contains(link.memoryId()))
                                .toList())
                        .succeeding(sql, row.row()));
    }

    private Optional<Remainder> remainderOf(MemoryRow row) {
        Memory memory = row.memory();
        Match match = matches.getOrDefault(row.id(), new Match(memory, Clue.DERIVED, List.of()));
        Decision decision = order.decisions().get(row.id());
        boolean confirmed = Decision.THEIRS.equals(decision);
        if (decision != null && !confirmed) {
            return decision.action() == Decision.Action.REDACT
                    ? Optional.of(Remainder.redacting(match, decision.text(), matcher))
                    : Optional.empty();
        }
        List<Link> erased = lineage.links(sql, row.row()).stream()
                .filter(link -> toErase.containsKey(link.memoryId()))
                .toList();
        if (!memory.kind().equals(Kinds.BLOCK)
                && erased.stream().anyMatch(link -> link.relation() != Link.Relation.SERVED_BEFORE)) {
            return Optional.empty();
        }
        List<String> erasedSources = erased.stream()
                .flatMap(link -> Stream.ofNullable(toErase.get(link.memoryId())))
                .map(source -> source.memory().text())
                .toList();
        return confirmed
                ? Remainder.ifTheirs(match, erasedSources, matcher)
                : Remainder.byDefault(match, erasedSources, matcher);
    }

    private Decision decisionOn(String id) {
        return order.decisions().getOrDefault(id, Decision.ERASE);
    }

    private boolean isKept(String id) {
        return decisionOn(id).keeps();
    }

    private boolean isKeptOnLegalGround(String id) {
        Match match = matches.get(id);
        return decisionOn(id).keepsOnLegalGround(match == null ? Clue.DERIVED : match.clue());
    }

    private boolean isCertain(String id) {
        Match match = matches.get(id);
        return match != null && match.certain();
    }
}
