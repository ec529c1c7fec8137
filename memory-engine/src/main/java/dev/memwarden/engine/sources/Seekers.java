package dev.memwarden.engine.sources;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.connector.Leftovers;
import dev.memwarden.engine.ledger.Cases;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.personal.pii.Lexicon;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.Forms;
import dev.memwarden.engine.personal.subject.FreeText;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out which erased people a source has to be searched for, and what of theirs is allowed to stay there. */
public final class Seekers {
    private static final String OF_IMPORT =
            "row IN (SELECT r.memory FROM source_part p CROSS JOIN source_record r ON r.source = p.source WHERE p.import = ?)";

    private final Database db;
    private final MemoryRows rows;
    private final Cases cases;
    private final IdentifierHashes identifiers;
    private final SourceAccess access;
    private final Clock clock;

    public Seekers(
            Database db, MemoryRows rows, Cases cases, IdentifierHashes identifiers, SourceAccess access, Clock clock) {
        this.db = db;
        this.rows = rows;
        this.cases = cases;
        this.identifiers = identifiers;
        this.access = access;
        this.clock = clock;
    }

    /** Those of the open cases, and those of closed ones whom the source still names. */
    Map<String, Subject> subjects(Target target, Predicate<String> wanted, Progress progress) {
        Map<String, Subject> subjects = openCases();
        HashSeeker closed = new HashSeeker(identifiers);
        Map<String, Optional<String>> tenants = new HashMap<>();
        db.read(sql -> {
            Map<String, String> latest = new HashMap<>();
            // A name alone reopens a case only where that case had records, since elsewhere it may be a namesake's.
            sql.each(
                    """
                    SELECT erasure, term, hash, tenant FROM suppressed JOIN suppression USING (erasure)
                    WHERE term IN ('name', 'email', 'phone', 'user_id', 'other') AND lifted_at IS NULL AND until > ?1
                      AND erasure IN (SELECT erasure FROM certificate) AND (term != 'name' OR erasure IN (
                          SELECT case_id FROM source_part JOIN source_duty USING (source) WHERE import = ?2))""",
                    row -> {
                        String erasure = latest.computeIfAbsent(row.getString(1), own -> Cases.latestWith(sql, own));
                        String tenant = row.getString(4);
                        if (!subjects.containsKey(erasure)
                                && wanted.test(erasure)
                                && (tenant.isEmpty()
                                        || tenants.computeIfAbsent(erasure, any -> tenantOf(sql, target, tenant))
                                                .isPresent())) {
                            closed.add(erasure, Texts.constant(Subject.Term.class, row.getString(2)), row.getString(3));
                        }
                    },
                    clock.millis(),
                    target.id());
            return true;
        });
        access.search(target, closed.isEmpty() ? List.of() : List.of(closed), progress);
        closed.subjects()
                .forEach((erasure, subject) -> subjects.put(
                        erasure,
                        subject.inTenant(
                                tenants.getOrDefault(erasure, Optional.empty()).orElse(null))));
        subjects.keySet().removeIf(wanted.negate());
        return subjects;
    }

    Map<String, PersonSeeker> of(Target target, Map<String, Subject> subjects) {
        Map<String, PersonSeeker> seekers = new LinkedHashMap<>();
        LastPassage reader = new LastPassage();
        subjects.forEach((erasure, subject) -> {
            if (concerns(target, subject)) {
                List<Memory> staying = Stream.concat(
                                left(erasure, target).stream(), inOtherTenants(target, subject).stream())
                        .toList();
                seekers.put(
                        erasure,
                        new PersonSeeker(
                                subject,
                                staying,
                                staying.stream()
                                        .filter(memory -> !memory.state().held()
                                                && !memory.state().restricted())
                                        .toList(),
                                reader));
            }
        });
        return seekers;
    }

    /** Call it before anything is removed, since a closed case learns its subject from the source. */
    Leftovers leftovers(Target target) {
        Map<String, Subject> subjects = subjects(target, any -> true, Progress.NONE);
        db.run(sql -> subjects.forEach((erasure, subject) -> cases.keep(sql, erasure, subject)));
        Collection<PersonSeeker> seekers = of(target, subjects).values();
        // What waits in quarantine may be a namesake's. While it stays in the source, the case stays open.
        Set<String> undecided =
                db.read(sql -> rows.where(sql, "status = 'quarantined' AND " + OF_IMPORT, target.id())).stream()
                        .map(row -> row.memory().text())
                        .collect(Collectors.toSet());
        return new Leftovers() {
            @Override
            public List<Mention> in(String text) {
                return seekers.stream()
                        .flatMap(seeker -> seeker.leftovers(text).stream())
                        .toList();
            }

            @Override
            public boolean leaves(String text) {
                return undecided.contains(text) || seekers.stream().anyMatch(seeker -> seeker.leaves(text));
            }
        };
    }

    /** A file may be named after anyone who was erased: an open case knows them, and a closed one their hashes. */
    String withoutErasedPeople(Sql sql, String text) {
        String cleaned = text;
        for (Subject subject :
                text.isEmpty() ? List.<Subject>of() : cases.open(sql).values()) {
            cleaned = new FreeText(subject, List.of()).clean(cleaned);
        }
        List<String> hashes = new ArrayList<>();
        for (Subject.Term term : Subject.Term.values()) {
            Forms.in(cleaned, term).forEach(form -> hashes.add(identifiers.ofForm(term, form)));
        }
        Arrays.stream(cleaned.split("\\P{L}+"))
                .filter(word -> !Lexicon.isOrdinary(word))
                .forEach(word -> hashes.add(identifiers.ofForm(Subject.Term.USER_ID, word)));
        return sql.exists(
                        "SELECT 1 FROM suppressed WHERE term IN ('name', 'email', 'phone', 'user_id', 'other') AND hash IN "
                                + Sql.LIST,
                        hashes)
                ? Mention.REDACTED
                : cleaned;
    }

    Map<String, Subject> openCases() {
        return db.read(cases::open);
    }

    /** Not if the import was made for another tenant, and has no record of the subject's. */
    boolean concerns(Target target, Subject subject) {
        String own = target.options().scope().tenant();
        return subject.tenant() == null
                || own.equals(Scope.DEFAULT)
                || own.equals(subject.tenant())
                || db.read(sql -> sql.exists(
                        "SELECT 1 FROM memory WHERE tenant = ? AND " + OF_IMPORT, subject.tenant(), target.id()));
    }

    List<Memory> inOtherTenants(Target target, Subject subject) {
        List<Memory> naming = new ArrayList<>();
        if (subject.tenant() != null) {
            SubjectMatcher matcher = new SubjectMatcher(subject);
            db.read(sql -> {
                rows.each(
                        sql,
                        "tenant != ? AND " + OF_IMPORT,
                        row -> {
                            if (!matcher.find(Fields.joined(row.memory().text(), Fields.of(row.memory())))
                                    .isEmpty()) {
                                naming.add(row.memory());
                            }
                        },
                        subject.tenant(),
                        target.id());
                return true;
            });
        }
        return naming;
    }

    /** The open cases that wait for the other half of a store, by their erasures. */
    Map<String, PersonSeeker> waitingFor(Target target, String missingHalf) {
        Map<String, Subject> subjects = openCases();
        subjects.keySet()
                .retainAll(db.read(sql -> sql.list(
                        "SELECT erasure FROM source_trace WHERE instr(obstacles, ?) > 0",
                        row -> row.getString(1),
                        missingHalf)));
        return of(target, subjects);
    }

    private Optional<String> tenantOf(Sql sql, Target target, String hash) {
        return Stream.concat(
                        Stream.of(target.options().scope().tenant()),
                        sql.list("SELECT DISTINCT tenant FROM memory", row -> row.getString(1)).stream())
                .filter(tenant -> identifiers.ofTenant(tenant).equals(hash))
                .findFirst();
    }

    /** What the erasure knowingly left, and what an officer has since released as someone else's. */
    private List<Memory> left(String erasure, Target target) {
        return db.read(sql -> Cases.entryOf(sql, erasure).stream()
                .flatMap(entry -> rows
                        .where(
                                sql,
                                "NOT erasing AND (id IN " + Sql.LIST
                                        + " OR (stored_at >= ? AND row IN (SELECT memory FROM trust_decision WHERE ruling != 'confirmed') AND "
                                        + OF_IMPORT + "))",
                                entry.left(),
                                entry.at(),
                                target.id())
                        .stream())
                .map(MemoryRow::memory)
                .toList());
    }
}
