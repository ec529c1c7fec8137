package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Descriptions;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.sources.SourceKin;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One pass over every memory, whatever its status. No index could do: none knows all the spellings of a name. */
final class SubjectScan {
    private static final int PAGE = 2000;
    private static final int MOST_CACHED_FIELDS = 10_000;
    private static final Set<Clue> BY_NAME = EnumSet.of(Clue.FULL_NAME, Clue.INITIAL_AND_SURNAME);
    private static final Set<Clue> BY_CONTACT = EnumSet.of(Clue.EMAIL, Clue.PHONE);
    private static final Comparator<Match> BY_ACCOUNT = Comparator.<Match, String>comparing(
                    match -> match.memory().scope().tenant())
            .thenComparing(match -> match.memory().scope().user());

    private record Found(MemoryRow row, Set<Clue> clues, List<Mention> mentions) {}

    private final Database db;
    private final MemoryRows rows;
    private final Lineage lineage;
    private final Returns returns;
    private final Subject subject;
    private final SubjectMatcher matcher;
    private final Namesakes namesakes;
    private final SharedContacts contacts;
    private final FollowUps followUps = new FollowUps();
    private final Echoes echoes = new Echoes();
    private final Map<String, List<Mention>> inField = new HashMap<>();
    private final Map<Long, Found> found = new TreeMap<>();
    private long searched;
    private long position;

    SubjectScan(Database db, MemoryRows rows, Lineage lineage, Returns returns, Subject subject, long after) {
        this.db = db;
        this.rows = rows;
        this.lineage = lineage;
        this.returns = returns;
        this.subject = subject;
        matcher = new SubjectMatcher(subject);
        namesakes = new Namesakes(subject);
        contacts = new SharedContacts(subject);
        position = after;
    }

    SearchResult run(Progress progress) {
        long newest = db.read(sql -> sql.number("SELECT max(row) FROM memory"));
        while (position < newest) {
            progress.throwIfCancelled();
            progress.report("Searching every memory", position, newest);
            long end = Math.min(newest, position + PAGE);
            db.read(sql -> {
                rows.each(sql, "row > ? AND row <= ? AND NOT erasing ORDER BY row", this::inspect, position, end);
                return true;
            });
            position = end;
        }
        return db.read(this::conclude);
    }

    private void inspect(MemoryRow row) {
        Memory memory = row.memory();
        if (subject.tenant() != null && !subject.tenant().equals(memory.scope().tenant())) {
            return;
        }
        searched++;
        List<Mention> mentions = Stream.concat(
                        matcher.find(memory.text()).stream(), matcher.findEncoded(memory.text()).stream())
                .toList();
        Set<Clue> clues = cluesInFields(memory);
        mentions.forEach(mention -> clues.add(mention.clue()));
        namesakes.observe(memory, mentions, clues);
        contacts.observe(memory.text(), mentions);
        if (followUps.continuesAbout(row, clues)) {
            clues.add(Clue.PRONOUN);
        }
        if (clues.stream().anyMatch(Clue::certain)) {
            echoes.remember(memory);
        } else if (echoes.isEcho(memory)) {
            clues.add(Clue.ECHO);
        }
        if (!clues.isEmpty()) {
            found.put(row.row(), new Found(row, clues, mentions));
        }
    }

    private Set<Clue> cluesInFields(Memory memory) {
        Set<Clue> clues = EnumSet.noneOf(Clue.class);
        if (inField.size() > MOST_CACHED_FIELDS) {
            inField.clear();
        }
        String user = memory.scope().user();
        boolean own = subject.userIds().contains(user) || hasContact(inField.computeIfAbsent(user, matcher::find));
        for (String field : Fields.of(memory)) {
            for (Mention mention : inField.computeIfAbsent(field, matcher::find)) {
                clues.add(!own && field.equals(user) ? clueInAccountId(memory.scope(), mention) : mention.clue());
            }
        }
        if (own) {
            clues.add(Clue.OWN_ACCOUNT);
        }
        if (namesakes.isSpokenBySubject(memory)) {
            clues.add(Clue.FULL_NAME);
        }
        return clues;
    }

    /** A clue in an account's id applies to all its memories, so an id that only contains the subject's is not certain. */
    private Clue clueInAccountId(Scope scope, Mention mention) {
        if (mention.clue() == Clue.FULL_NAME) {
            if (!subject.userIds().isEmpty()) {
                return Clue.LIKELY_ACCOUNT;
            }
            namesakes.observeNamedAccount(scope);
        }
        return switch (mention.clue()) {
            case USER_ID ->
                mention.end() - mention.start() == scope.user().length() ? Clue.USER_ID : Clue.LIKELY_ACCOUNT;
            case INITIAL_AND_SURNAME -> Clue.LIKELY_ACCOUNT;
            default -> mention.clue();
        };
    }

    private SearchResult conclude(Sql sql) {
        if (!contacts.personal().equals(subject)) {
            SubjectMatcher personal = new SubjectMatcher(contacts.personal());
            found.replaceAll((row, one) -> withoutSharedContacts(one, personal));
        }
        found.values().forEach(this::weigh);
        returns.copiesOfErased(sql, subject).forEach(row -> add(row, Clue.CAME_BACK));
        addDescribed(sql);
        for (Scope account : namesakes.likelyAccounts()) {
            rows.each(
                    sql,
                    "user = ? AND tenant = ?",
                    row -> add(row, Clue.LIKELY_ACCOUNT),
                    account.user(),
                    account.tenant());
        }
        certain().forEach(row -> addVersionsAndEchoes(sql, row));
        List<Long> certain = certain().stream().map(MemoryRow::row).toList();
        for (long dependent : SourceKin.withDependents(lineage, sql, certain)) {
            if (Collections.binarySearch(certain, dependent) < 0) {
                rows.byRow(sql, dependent).ifPresent(row -> add(row, Clue.DERIVED));
            }
        }
        List<Match> matches = found.values().stream()
                .map(SubjectScan::match)
                .sorted(BY_ACCOUNT)
                .toList();
        return new SearchResult(subject, matches, Suggestions.from(matches, matcher, namesakes), searched, position);
    }

    /** A name is no longer certain once the vault has shown someone else whom it fits. */
    private void weigh(Found one) {
        if (one.clues.contains(Clue.GIVEN_NAME)
                && namesakes.goesByOneWordIn(one.row.memory().scope())) {
            one.clues.add(Clue.FULL_NAME);
        }
        boolean doubted = namesakes.exist()
                ? one.clues.removeAll(BY_NAME)
                : matcher.doubts(Clue.INITIAL_AND_SURNAME) && one.clues.remove(Clue.INITIAL_AND_SURNAME);
        if (doubted) {
            one.clues.add(namesakes.isOtherHolder(one.row.memory().scope()) ? Clue.OTHER_HOLDER : Clue.NAMESAKE);
        }
    }

    private Found withoutSharedContacts(Found one, SubjectMatcher personal) {
        Memory memory = one.row.memory();
        String user = memory.scope().user();
        boolean changed = !subject.userIds().contains(user)
                && !hasContact(personal.find(user))
                && one.clues.remove(Clue.OWN_ACCOUNT);
        changed |= one.clues.removeAll(BY_CONTACT);
        if (!changed) {
            return one;
        }
        List<Mention> theirs = personal.find(memory.text());
        one.clues.add(Clue.SHARED_CONTACT);
        Stream.concat(theirs.stream(), Fields.of(memory).stream().flatMap(field -> personal.find(field).stream()))
                .map(Mention::clue)
                .filter(BY_CONTACT::contains)
                .forEach(one.clues::add);
        return new Found(
                one.row,
                one.clues,
                one.mentions.stream()
                        .map(mention -> BY_CONTACT.contains(mention.clue()) && !theirs.contains(mention)
                                ? new Mention(mention.start(), mention.end(), Clue.SHARED_CONTACT)
                                : mention)
                        .toList());
    }

    private static boolean hasContact(List<Mention> mentions) {
        return mentions.stream().anyMatch(mention -> BY_CONTACT.contains(mention.clue()));
    }

    /** Where an account calls the subject "my sister", what else it says of its sister is offered. */
    private void addDescribed(Sql sql) {
        Map<SearchResult.Account, Descriptions> accounts = new HashMap<>();
        for (Found one : found.values()) {
            Memory memory = one.row.memory();
            if (!one.clues.contains(Clue.OWN_ACCOUNT)) {
                accounts.computeIfAbsent(
                                new SearchResult.Account(
                                        memory.scope().tenant(), memory.scope().user()),
                                any -> new Descriptions())
                        .learn(
                                memory.text(),
                                one.mentions.stream()
                                        .filter(mention ->
                                                BY_NAME.contains(mention.clue()) || mention.clue() == Clue.GIVEN_NAME)
                                        .toList());
            }
        }
        accounts.values().removeIf(Descriptions::isEmpty);
        accounts.forEach((account, descriptions) -> rows.each(
                sql,
                "user = ? AND tenant = ? AND NOT erasing",
                row -> {
                    List<Mention> mentions = descriptions.find(row.memory().text());
                    if (!mentions.isEmpty()) {
                        found.putIfAbsent(row.row(), new Found(row, EnumSet.of(Clue.DESCRIPTION), mentions));
                    }
                },
                account.user(),
                account.tenant()));
    }

    private void addVersionsAndEchoes(Sql sql, MemoryRow matched) {
        for (MemoryRow version : rows.versions(sql, matched.memory().firstId())) {
            if (version.row() != matched.row()) {
                add(version, version.row() < matched.row() ? Clue.EARLIER_VERSION : Clue.LATER_VERSION);
            }
        }
        lineage.children(sql, matched.row()).stream()
                .filter(child -> child.relation() == Link.Relation.SERVED_BEFORE)
                .flatMap(child -> rows.byRow(sql, child.row()).stream())
                .filter(later -> Echoes.repeatsServed(matched.memory(), later.memory()))
                .forEach(later -> add(later, Clue.ECHO));
    }

    private List<MemoryRow> certain() {
        return found.values().stream()
                .filter(one -> Collections.min(one.clues).certain())
                .map(Found::row)
                .toList();
    }

    private void add(MemoryRow row, Clue clue) {
        if (!row.erasing()
                && (subject.tenant() == null
                        || subject.tenant().equals(row.memory().scope().tenant()))) {
            found.computeIfAbsent(row.row(), any -> new Found(row, EnumSet.noneOf(Clue.class), List.of()))
                    .clues
                    .add(clue);
        }
    }

    private static Match match(Found one) {
        Clue clue = Collections.min(one.clues);
        // Beside a better clue, a shared surname is a relative's, and is not the subject's part.
        List<Mention> mentions = one.mentions.stream()
                .filter(mention -> mention.clue() != Clue.SHARED_NAME_PART || clue == Clue.SHARED_NAME_PART)
                .toList();
        return new Match(one.row.memory(), clue, mentions);
    }
}
