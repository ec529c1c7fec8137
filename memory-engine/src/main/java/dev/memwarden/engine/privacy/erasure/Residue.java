package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.keys.Rotation;
import dev.memwarden.engine.privacy.proof.Report;
import dev.memwarden.engine.privacy.requests.RequestTable;
import dev.memwarden.engine.privacy.search.Fields;
import dev.memwarden.engine.privacy.subject.Subject;
import dev.memwarden.engine.privacy.subject.SubjectMatcher;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Pages;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads every page of the database, decrypted, and every other file in the folder, for erased people's identifiers. */
final class Residue {
    /** What the reading showed for one erasure. */
    record Verdict(List<String> problems, Report.Checks checks) {}

    private static final int PAGE_OF_ROWS = 2000;

    private final Engine engine;
    private final Sql sql;
    private final Map<String, Set<String>> needlesOf = new HashMap<>();
    private final Map<String, Long> pageOf = new HashMap<>();
    private final Set<String> inFiles = new HashSet<>();
    private final Set<String> knowinglyKept = new HashSet<>();
    private final List<String> obstacles = new ArrayList<>();
    private long pages;
    private int files;

    /** The caller holds the write lock, and has just purged. */
    Residue(Engine engine, Sql sql, List<Pending> erasures) {
        this.engine = engine;
        this.sql = sql;
        erasures.forEach(pending -> needlesOf.put(pending.id(), Needles.of(pending.subject(), pending.spellings())));
        Needles needles =
                new Needles(needlesOf.values().stream().flatMap(Set::stream).collect(Collectors.toSet()));
        readPages(needles);
        readOtherFiles(needles);
        accountForHits();
    }

    Verdict of(Pending pending) {
        Set<String> needles = needlesOf.getOrDefault(pending.id(), Set.of());
        List<String> problems = new ArrayList<>(obstacles);
        needles.stream()
                .filter(needle -> pageOf.containsKey(needle) && !knowinglyKept.contains(needle))
                .findFirst()
                .ifPresent(needle -> problems.add("An identifier of the subject is still on page " + pageOf.get(needle)
                        + " of the database, outside what was knowingly kept."));
        if (!Collections.disjoint(needles, inFiles)) {
            problems.add("A file that lies in the vault's folder holds an identifier of the subject."
                    + " Remove any file there that is not the vault's own, then finish the erasure.");
        }
        if (sql.exists(
                "SELECT 1 FROM memory WHERE id IN " + Sql.LIST, pending.entry().memories())) {
            problems.add("A memory that was to be erased is still in the database.");
        }
        int kept = (int) needles.stream().filter(knowinglyKept::contains).count();
        int tooShort = (int) pending.subject().all().stream()
                .filter(value -> Needles.of(Subject.NOBODY, List.of(value)).isEmpty())
                .count();
        return new Verdict(
                problems, new Report.Checks(engine.clock().instant(), pages, files, needles.size(), kept, tooShort));
    }

    private void readPages(Needles needles) {
        PageSearch search = new PageSearch(needles);
        engine.db().readRaw(file -> {
            Pages.each(file, Rotation.keyInUse(engine), (number, plain) -> {
                pages++;
                if (plain != null) {
                    search.read(number, plain);
                } else if (obstacles.isEmpty()) {
                    obstacles.add(
                            "Page " + number + " of the database could not be decrypted. Run \"memwarden verify\".");
                }
            });
            return pages;
        });
        pageOf.putAll(search.pageOfEachFound());
    }

    private void readOtherFiles(Needles needles) {
        try (Stream<Path> all = Files.walk(engine.folder())) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                String name = engine.folder().relativize(file).toString();
                if (name.equals(Database.FILE_NAME + "-wal") && Files.size(file) > 0) {
                    obstacles.add("The write-ahead log is not empty, so it may hold older copies of pages.");
                } else if (!Database.carriesLocks(name)) {
                    files++;
                    try (InputStream in = Files.newInputStream(file)) {
                        needles.find(in, inFiles::add);
                    }
                }
            }
        } catch (IOException | UncheckedIOException e) {
            obstacles.add("A file in the vault's folder could not be read.");
        }
    }

    /** A string is accounted for if something that was searched and left holds it: a relative has the surname too. */
    private void accountForHits() {
        Map<String, String> open = new HashMap<>();
        pageOf.keySet().forEach(needle -> open.put(needle, SubjectMatcher.fold(needle)));
        new RequestTable(engine).identifiers(sql).forEach(identifier -> account(open, identifier));
        sql.each("""
                SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL UNION ALL SELECT text FROM audit_note
                UNION ALL SELECT document FROM certificate""", row -> account(open, row.getString(1)));
        long newest = sql.number("SELECT max(row) FROM memory");
        for (long from = 0; from < newest && !open.isEmpty(); from += PAGE_OF_ROWS) {
            engine.rows()
                    .each(
                            sql,
                            "row > ? AND row <= ?",
                            row -> account(open, asStored(row.memory())),
                            from,
                            from + PAGE_OF_ROWS);
        }
        if (!open.isEmpty()) {
            Sweep.columns(sql).forEach(column -> column.each(sql, text -> account(open, text)));
            sql.each("SELECT body FROM request", row -> account(open, row.getString(1)));
        }
    }

    /** On a page, one column runs into the next: the origin "user" and a source id that starts with 12 read "user12". */
    private static String asStored(Memory memory) {
        return Fields.joined(memory.text(), Fields.of(memory)) + Texts.word(memory.origin()) + memory.source();
    }

    private void account(Map<String, String> open, String keptText) {
        String folded = open.isEmpty() ? "" : SubjectMatcher.fold(keptText);
        open.forEach((needle, foldedNeedle) -> {
            if (folded.contains(foldedNeedle)) {
                knowinglyKept.add(needle);
            }
        });
        open.keySet().removeAll(knowinglyKept);
    }
}
