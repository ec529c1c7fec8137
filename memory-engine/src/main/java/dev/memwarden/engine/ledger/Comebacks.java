package dev.memwarden.engine.ledger;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.personal.subject.AlikeNames;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Encodings;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.Forms;
import dev.memwarden.engine.personal.subject.LeadForms;
import dev.memwarden.engine.personal.subject.LooseNames;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Passage;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Recognises an erased person in a new text that holds no identifier letter for letter: by another form of their name,
 * by something else that they were known by, in an encoding, or as a copy of what was erased. Such a text is held for review and not refused, since it may be someone else's.
 */
public final class Comebacks {
    private static final String NAME_FORM = "name_form";
    private static final String ALIKE = "alike";
    private static final String OTHER_NAME = "other_name";
    private static final String LEAD = "lead";
    private static final String TEXT = "text";
    private static final String NAMESAKE = "namesake";

    /** A shorter sentence is one that anybody might say. */
    private static final int SHORTEST_COPY = 40;

    private static final String LOOKUP = """
            SELECT hash, erasure FROM suppressed JOIN suppression USING (erasure)
            WHERE term = ? AND hash IN (SELECT value FROM json_each(?)) AND tenant IN ('', ?) AND lifted_at IS NULL AND until > ?""";

    /**
     * A reason to think that a text is about the subject of an erasure.
     *
     * @param place where the text names them; null for a copy, and for a name outside the text
     */
    public record Trace(String erasure, Clue clue, @Nullable Mention place) {
        public boolean certain() {
            return clue.certain();
        }

        /** Whether it rests on what a memory may hold that the erasure knowingly left. A surname after a title is more than that. */
        public boolean slight() {
            return !certain() && clue != Clue.SURNAME;
        }
    }

    private final IdentifierHashes hashes;
    private final Clock clock;

    public Comebacks(IdentifierHashes hashes, Clock clock) {
        this.hashes = hashes;
        this.clock = clock;
    }

    /**
     * The hashes that an erasure adds to its entry, by kind.
     *
     * @param namesakes accounts of other people with the subject's name, in which that name holds nothing back
     */
    public Map<String, List<String>> hashesOf(
            Sql sql,
            Subject subject,
            Collection<MemoryRow> erased,
            Set<String> keptTexts,
            Collection<Scope> namesakes) {
        // An assistant says the same to everyone, and what others have said too is not the subject's alone.
        Set<String> texts = erased.stream()
                .map(MemoryRow::memory)
                .filter(memory -> memory.source() != null
                        && !(memory.origin() == Origin.AGENT && memory.kind().equals(Kinds.TURN)))
                .map(Memory::text)
                .filter(text -> text.length() >= SHORTEST_COPY && !keptTexts.contains(text))
                .collect(Collectors.toCollection(HashSet::new));
        sql.each(
                "SELECT text FROM memory WHERE text IN " + Sql.LIST + " AND NOT erasing AND row NOT IN " + Sql.LIST,
                row -> texts.remove(row.getString(1)),
                List.copyOf(texts),
                erased.stream().map(MemoryRow::row).toList());
        return Map.of(
                NAME_FORM,
                hashed(NAME_FORM, subject.names().stream().flatMap(name -> LooseNames.of(name).stream())),
                ALIKE,
                hashed(ALIKE, subject.names().stream().flatMap(name -> AlikeNames.of(name).stream())),
                TEXT,
                hashed(TEXT, texts.stream().map(Comebacks::wording)),
                NAMESAKE,
                hashed(NAMESAKE, namesakes.stream().map(Comebacks::account)));
    }

    /** The further hashes by which those are known again. */
    public Map<String, List<String>> hashesOf(Likenesses likenesses) {
        List<String> forms = new ArrayList<>();
        likenesses
                .leads()
                .forEach((lead, accounts) -> lead.forms().forEach(form -> {
                    forms.add(LeadForms.openingOf(form));
                    forms.addAll(
                            accounts.isEmpty()
                                    ? List.of(form)
                                    : accounts.stream()
                                            .map(account -> within(account, form))
                                            .toList());
                }));
        likenesses.texts().stream()
                .filter(text -> text.length() >= SHORTEST_COPY)
                .forEach(text -> forms.add(TEXT + " " + wording(text)));
        return Map.of(
                LEAD,
                hashed(LEAD, forms.stream()),
                OTHER_NAME,
                hashed(OTHER_NAME, likenesses.names().stream().flatMap(name -> AlikeNames.of(name).stream())));
    }

    /** What ties a text and its fields to the erasures in force. */
    public List<Trace> in(Sql sql, String text, List<String> fields, Scope scope) {
        if (!anyInForce(sql)) {
            return List.of();
        }
        List<Trace> traces = new ArrayList<>(inWords(sql, Fields.joined(text, fields), scope));
        traces.replaceAll(trace -> trace.place == null || trace.place.end() <= text.length()
                ? trace
                : new Trace(trace.erasure, trace.clue, null));
        traces.addAll(inEncodings(sql, text, scope));
        erasures(sql, LEAD, List.of(TEXT + " " + wording(text)), scope)
                .forEach(erasure -> traces.add(new Trace(erasure, Clue.PRONOUN, null)));
        Set<String> exact = IdentifierHashes.formsIn(text, fields, scope, Subject.Term.NAME);
        Set<String> unplaced = new HashSet<>(erasures(sql, Texts.word(Subject.Term.NAME), exact, scope));
        traces.stream().filter(Trace::certain).map(Trace::erasure).forEach(unplaced::remove);
        unplaced.forEach(erasure -> traces.add(new Trace(erasure, Clue.CAME_BACK, null)));
        if (!traces.isEmpty()) {
            Set<String> othersAccount = erasures(sql, NAMESAKE, List.of(account(scope)), scope);
            traces.removeIf(trace -> othersAccount.contains(trace.erasure));
        }
        copiedFrom(sql, text, scope).forEach(erasure -> traces.add(new Trace(erasure, Clue.CAME_BACK, null)));
        return traces;
    }

    boolean anyInForce(Sql sql) {
        return sql.exists("SELECT 1 FROM suppression WHERE lifted_at IS NULL AND until > ?", clock.millis());
    }

    private List<Trace> inWords(Sql sql, String text, Scope scope) {
        Passage passage = Passage.of(text);
        LooseNames names = new LooseNames(passage);
        List<Trace> traces = traces(
                sql,
                NAME_FORM,
                names.around(find(sql, NAME_FORM, names.openings(), scope).keySet()),
                scope);
        for (String kind : List.of(ALIKE, OTHER_NAME)) {
            if (isUsed(sql, kind)) {
                Set<String> openings =
                        find(sql, kind, AlikeNames.openings(passage), scope).keySet();
                traces.addAll(traces(sql, kind, AlikeNames.in(passage, openings), scope));
            }
        }
        if (isUsed(sql, LEAD)) {
            List<LooseNames.Sighting> leads =
                    LeadForms.in(
                                    passage,
                                    find(sql, LEAD, LeadForms.openings(passage), scope)
                                            .keySet())
                            .stream()
                            .flatMap(one ->
                                    Stream.of(one, new LooseNames.Sighting(within(scope, one.form()), one.place())))
                            .toList();
            traces.addAll(traces(sql, LEAD, leads, scope));
        }
        return traces;
    }

    /** An identifier that would be refused in plain text is only held here, as the search only offers it. */
    private List<Trace> inEncodings(Sql sql, String text, Scope scope) {
        List<Trace> traces = new ArrayList<>();
        for (Encodings.Reading reading : Encodings.in(text)) {
            Set<String> erasures = inWords(sql, reading.text(), scope).stream()
                    .map(Trace::erasure)
                    .collect(Collectors.toCollection(HashSet::new));
            for (Subject.Term term : Subject.Term.values()) {
                List<String> hashed = Forms.in(reading.text(), term).stream()
                        .map(form -> hashes.ofForm(term, form))
                        .toList();
                erasures.addAll(sql.list(
                        LOOKUP,
                        row -> row.getString(2),
                        Texts.word(term),
                        hashed,
                        hashes.ofTenant(scope.tenant()),
                        clock.millis()));
            }
            Mention place = new Mention(reading.start(), reading.end(), Clue.ENCODED);
            erasures.forEach(erasure -> traces.add(new Trace(erasure, Clue.ENCODED, place)));
        }
        return traces;
    }

    private List<Trace> traces(Sql sql, String kind, List<LooseNames.Sighting> sightings, Scope scope) {
        Map<String, Set<String>> known = find(
                sql, kind, sightings.stream().map(LooseNames.Sighting::form).toList(), scope);
        return sightings.stream()
                .flatMap(one -> known.getOrDefault(one.form(), Set.of()).stream()
                        .map(erasure -> new Trace(
                                erasure,
                                kind.equals(OTHER_NAME)
                                        ? Clue.LEAD
                                        : one.place().clue(),
                                one.place())))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static boolean isUsed(Sql sql, String kind) {
        return sql.exists("SELECT 1 FROM suppressed WHERE term = ?", kind);
    }

    private static String within(Scope account, String form) {
        return account(account) + "\0" + form;
    }

    /** The erasures whose subject had this text erased, word for word. */
    public Set<String> copiedFrom(Sql sql, String text, Scope scope) {
        return erasures(sql, TEXT, List.of(wording(text)), scope);
    }

    private Set<String> erasures(Sql sql, String kind, Collection<String> forms, Scope scope) {
        return find(sql, kind, forms, scope).values().stream()
                .flatMap(Set::stream)
                .collect(Collectors.toSet());
    }

    /** The erasures of each form that any has. */
    private Map<String, Set<String>> find(Sql sql, String kind, Collection<String> forms, Scope scope) {
        if (forms.isEmpty()) {
            return Map.of();
        }
        Map<String, String> formOfHash = new HashMap<>();
        Set.copyOf(forms).forEach(form -> formOfHash.put(hash(kind, form), form));
        Map<String, Set<String>> found = new HashMap<>();
        sql.each(
                LOOKUP,
                row -> found.computeIfAbsent(formOfHash.get(row.getString(1)), any -> new HashSet<>())
                        .add(row.getString(2)),
                kind,
                List.copyOf(formOfHash.keySet()),
                hashes.ofTenant(scope.tenant()),
                clock.millis());
        return found;
    }

    private List<String> hashed(String kind, Stream<String> forms) {
        return forms.map(form -> hash(kind, form)).distinct().sorted().toList();
    }

    private String hash(String kind, String form) {
        return hashes.ofForm(Subject.Term.NAME, kind.equals(Texts.word(Subject.Term.NAME)) ? form : kind + ":" + form);
    }

    private static String wording(String text) {
        return SubjectMatcher.fold(text).replaceAll("[^\\p{L}\\p{N}]+", " ").strip();
    }

    private static String account(Scope scope) {
        return scope.tenant() + "\0" + scope.user();
    }
}
