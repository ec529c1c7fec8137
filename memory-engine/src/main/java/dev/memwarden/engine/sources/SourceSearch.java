package dev.memwarden.engine.sources;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Leftovers;
import dev.memwarden.engine.connector.Seeker;
import dev.memwarden.engine.connector.Trace;
import dev.memwarden.engine.ledger.Cases;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.personal.pii.Lexicon;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.Forms;
import dev.memwarden.engine.personal.subject.FreeText;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import dev.memwarden.readers.erase.Mem0Half;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.raw.RawSearch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Searches the sources themselves for people: for a preview, and for each case whenever a source is checked. */
public final class SourceSearch {
    private static final String OF_IMPORT =
            "row IN (SELECT r.memory FROM source_part p CROSS JOIN source_record r ON r.source = p.source WHERE p.import = ?)";

    private final Engine engine;
    private final ImportTable catalog;
    private final Cases cases;

    public SourceSearch(Engine engine) {
        this.engine = engine;
        catalog = new ImportTable(engine);
        cases = new Cases(engine.keyring().ledgerKey());
    }

    /** Where the sources hold the person outside these memories, and what could not be searched. It stores nothing. */
    public List<SourceTrace> beyond(Subject subject, List<Memory> certain, List<Memory> possible, Progress progress) {
        List<SourceTrace> found = new ArrayList<>();
        for (Target target : targets()) {
            if (concerns(target, subject)) {
                progress.report("Searching the sources", 0, -1);
                List<Memory> ofOthers = Stream.concat(possible.stream(), inOtherTenants(target, subject).stream())
                        .toList();
                PersonSeeker seeker = new PersonSeeker(
                        subject,
                        Stream.concat(certain.stream(), ofOthers.stream()).toList(),
                        ofOthers);
                search(target, List.of(seeker), progress)
                        .traces(seeker)
                        .forEach(trace -> found.add(new SourceTrace(target.id(), target.nameOf(trace.file()), trace)));
            }
        }
        return found;
    }

    /** Searches every source for the subjects of these erasures' cases, and records the results. */
    public void checkAll(Collection<String> erasures, Progress progress) {
        for (Target target : targets()) {
            check(target, erasures::contains, progress);
        }
    }

    /** Searches one source for every erased person, and signs a new edition of each certificate that this changes. */
    List<Trace> check(Target target, Progress progress) {
        Set<String> before = openCases().keySet();
        List<Trace> traces = check(target, any -> true, progress);
        List<String> reopened = openCases().keySet().stream()
                .filter(erasure -> !before.contains(erasure))
                .toList();
        if (!reopened.isEmpty()) {
            checkAll(reopened, progress);
        }
        recertify(target);
        checkOtherHalves(target, progress);
        return traces;
    }

    /** One half of a Mem0 store completes the other, and cleaning it cleans the files beside it. */
    private void checkOtherHalves(Target target, Progress progress) {
        List<String> halves = openCases().isEmpty()
                ? List.of()
                : engine.db().read(Mem0Halves::new).affectedBy(target);
        for (Target other : targets()) {
            if (halves.contains(other.id())) {
                check(other, any -> true, progress);
                recertify(other);
            }
        }
    }

    /** After a reading that was broken off, nothing is known of the source. */
    void interrupted(Target target) {
        List<Trace> unknown = List.of(Trace.unreached("", "Its latest reading was broken off."));
        engine.db().run(sql -> cases.open(sql).forEach((erasure, subject) -> record(sql, erasure, target, unknown)));
        recertify(target);
    }

    /** Where the source holds erased people now, by file. */
    Map<String, List<Trace>> traces(Target target, Progress progress) {
        Collection<PersonSeeker> seekers =
                seekers(target, subjects(target, any -> true, progress)).values();
        RawSearch search = search(target, seekers, progress);
        return seekers.stream()
                .flatMap(seeker -> search.traces(seeker).stream())
                .distinct()
                .collect(Collectors.groupingBy(Trace::file, TreeMap::new, Collectors.toList()));
    }

    /** Call it before anything is removed, since a closed case learns its subject from the source. */
    Leftovers leftovers(Target target) {
        Map<String, Subject> subjects = subjects(target, any -> true, Progress.NONE);
        engine.db().run(sql -> subjects.forEach((erasure, subject) -> cases.keep(sql, erasure, subject)));
        Collection<PersonSeeker> seekers = seekers(target, subjects).values();
        // What waits in quarantine may be a namesake's. While it stays in the source, the case stays open.
        Set<String> undecided = engine
                .db()
                .read(sql -> engine.rows().where(sql, "status = 'quarantined' AND " + OF_IMPORT, target.id()))
                .stream()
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

    private List<Trace> check(Target target, Predicate<String> wanted, Progress progress) {
        Map<String, Subject> subjects = subjects(target, wanted, progress);
        Map<String, PersonSeeker> seekers = seekers(target, subjects);
        RawSearch search = search(target, seekers.values(), progress);
        Set<String> open = openCases().keySet();
        engine.db().run(sql -> {
            subjects.forEach((erasure, subject) -> {
                PersonSeeker seeker = seekers.get(erasure);
                List<Trace> traces = seeker == null ? List.of() : search.traces(seeker);
                boolean found = traces.stream().anyMatch(trace -> trace.kind() == Trace.Kind.CERTAIN);
                if (open.contains(erasure) || found) {
                    cases.keep(sql, erasure, subject);
                    record(sql, erasure, target, traces);
                }
            });
        });
        return seekers.values().stream()
                .flatMap(seeker -> search.traces(seeker).stream())
                .toList();
    }

    private void record(Sql sql, String erasure, Target target, List<Trace> traces) {
        Traces.record(
                sql,
                erasure,
                target,
                traces,
                file -> target.sourceOf(engine, file),
                text -> withoutErasedPeople(sql, text));
    }

    /** A file may be named after anyone who was erased: an open case knows them, and a closed one their hashes. */
    private String withoutErasedPeople(Sql sql, String text) {
        String cleaned = text;
        for (Subject subject :
                text.isEmpty() ? List.<Subject>of() : cases.open(sql).values()) {
            cleaned = new FreeText(subject, List.of()).clean(cleaned);
        }
        IdentifierHashes identifiers = engine.privacy().identifierHashes();
        List<String> hashes = new ArrayList<>();
        for (Subject.Term term : Subject.Term.values()) {
            Forms.in(cleaned, term).forEach(form -> hashes.add(identifiers.ofForm(term, form)));
        }
        Arrays.stream(cleaned.split("\\P{L}+"))
                .filter(word -> !Lexicon.isOrdinary(word))
                .forEach(word -> hashes.add(identifiers.ofForm(Subject.Term.USER_ID, word)));
        return sql.exists(
                        "SELECT 1 FROM suppressed WHERE term IN ('name', 'email', 'phone', 'user_id') AND hash IN "
                                + Sql.LIST,
                        hashes)
                ? Mention.REDACTED
                : cleaned;
    }

    private void recertify(Target target) {
        engine.db()
                .run(sql -> sql.list("""
                        SELECT erasure FROM source_trace WHERE import = ?1
                        UNION SELECT case_id FROM source_part JOIN source_duty USING (source) WHERE import = ?1""", row -> row.getString(1), target.id())
                        .forEach(erasure -> engine.privacy().certificates().refresh(sql, erasure)));
    }

    /** Those of the open cases, and those of closed ones whom the source still names. */
    private Map<String, Subject> subjects(Target target, Predicate<String> wanted, Progress progress) {
        Map<String, Subject> subjects = openCases();
        HashSeeker closed = new HashSeeker(engine.privacy().identifierHashes());
        Map<String, Optional<String>> tenants = new HashMap<>();
        engine.db().read(sql -> {
            Map<String, String> latest = new HashMap<>();
            // A name alone reopens a case only where that case had records, since elsewhere it may be a namesake's.
            sql.each(
                    """
                    SELECT erasure, term, hash, tenant FROM suppressed JOIN suppression USING (erasure)
                    WHERE term IN ('name', 'email', 'phone', 'user_id') AND lifted_at IS NULL AND until > ?1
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
                    engine.clock().millis(),
                    target.id());
            return true;
        });
        search(target, closed.isEmpty() ? List.of() : List.of(closed), progress);
        closed.subjects()
                .forEach((erasure, subject) -> subjects.put(
                        erasure,
                        subject.inTenant(
                                tenants.getOrDefault(erasure, Optional.empty()).orElse(null))));
        subjects.keySet().removeIf(wanted.negate());
        return subjects;
    }

    private Optional<String> tenantOf(Sql sql, Target target, String hash) {
        return Stream.concat(
                        Stream.of(target.options().scope().tenant()),
                        sql.list("SELECT DISTINCT tenant FROM memory", row -> row.getString(1)).stream())
                .filter(tenant ->
                        engine.privacy().identifierHashes().ofTenant(tenant).equals(hash))
                .findFirst();
    }

    private Map<String, PersonSeeker> seekers(Target target, Map<String, Subject> subjects) {
        Map<String, PersonSeeker> seekers = new LinkedHashMap<>();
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
                                        .toList()));
            }
        });
        return seekers;
    }

    /** What the erasure knowingly left, and what an officer has since released as someone else's. */
    private List<Memory> left(String erasure, Target target) {
        return engine.db()
                .read(sql -> Cases.entryOf(sql, erasure).stream()
                        .flatMap(entry -> engine
                                .rows()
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

    private List<Memory> inOtherTenants(Target target, Subject subject) {
        List<Memory> naming = new ArrayList<>();
        if (subject.tenant() != null) {
            SubjectMatcher matcher = new SubjectMatcher(subject);
            engine.db().read(sql -> {
                engine.rows()
                        .each(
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

    /** Not if the import was made for another tenant, and has no record of the subject's. */
    private boolean concerns(Target target, Subject subject) {
        String own = target.options().scope().tenant();
        return subject.tenant() == null
                || own.equals(Scope.DEFAULT)
                || own.equals(subject.tenant())
                || engine.db()
                        .read(sql -> sql.exists(
                                "SELECT 1 FROM memory WHERE tenant = ? AND " + OF_IMPORT,
                                subject.tenant(),
                                target.id()));
    }

    private RawSearch search(Target target, Collection<? extends Seeker> seekers, Progress progress) {
        RawSearch search = new RawSearch(seekers, progress);
        if (seekers.isEmpty() || catalog.wasRemoved(target)) {
            return search;
        }
        return switch (target.kind()) {
            case FILE -> searchFiles(target, search);
            case BACKUP -> search.unreached("It is another vault's backup, and so encrypted.");
            case POSTGRES -> searchServer(target, search);
        };
    }

    /** The open cases that wait for the other half of a Mem0 store, by their erasures. */
    Map<String, PersonSeeker> waitingForHalf(Target target) {
        Map<String, Subject> subjects = openCases();
        subjects.keySet()
                .retainAll(engine.db()
                        .read(sql -> sql.list(
                                "SELECT erasure FROM source_trace WHERE instr(obstacles, ?) > 0",
                                row -> row.getString(1),
                                Mem0Half.NOT_IMPORTED)));
        return seekers(target, subjects);
    }

    private RawSearch searchFiles(Target target, RawSearch search) {
        search.path(Path.of(target.location()), Vault::exists);
        Mem0Halves halves = engine.db().read(Mem0Halves::new);
        halves.missingOf(target).forEach(search::unreached);
        halves.companionsOf(target).forEach(search::beside);
        return search;
    }

    private RawSearch searchServer(Target target, RawSearch search) {
        try (ForeignDatabase database = new PostgresPart(
                        engine, PostgresAddress.parse(target.location()), catalog.password(target.id()))
                .connect(true)) {
            catalog.unreached(target).forEach(search::unreached);
            engine.db().read(Mem0Halves::new).missingOf(target, database).forEach(search::unreached);
            return search.server(database, searchedElsewhere(target));
        } catch (ForeignDatabase.Failure e) {
            return search.unreached(e.getMessage());
        } catch (VaultException e) {
            if (e.reason() == VaultException.Reason.CANCELLED) {
                throw e;
            }
            return search.unreached(e.getMessage());
        }
    }

    /** Imports of one server share the search: each has the table that it names, and one that names none has the rest. */
    private Predicate<String> searchedElsewhere(Target target) {
        String server = target.location().split("#", 2)[0];
        List<String> others = catalog.targets().stream()
                .filter(other -> !other.id().equals(target.id())
                        && other.location().split("#", 2)[0].equals(server)
                        && other.options()
                                .scope()
                                .tenant()
                                .equals(target.options().scope().tenant()))
                .map(other -> Objects.requireNonNullElse(other.options().table(), ""))
                .toList();
        return table -> !table.equals(target.options().table()) && (others.contains(table) || others.contains(""));
    }

    private Map<String, Subject> openCases() {
        return engine.db().read(cases::open);
    }

    private List<Target> targets() {
        return catalog.targets().stream().map(target -> target.located(engine)).toList();
    }
}
