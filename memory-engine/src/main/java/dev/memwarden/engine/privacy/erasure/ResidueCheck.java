package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.ledger.Cases;
import dev.memwarden.engine.personal.subject.FreeText;
import dev.memwarden.engine.personal.subject.Needles;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.proof.Report;
import dev.memwarden.engine.store.CipherPages;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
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
public final class ResidueCheck {
    /** What the reading showed for one erasure. */
    record Verdict(List<String> problems, Report.Checks checks) {}

    private final Database db;
    private final MemoryRows memories;
    private final Lineage lineage;
    private final Keyring keyring;
    private final KeyLabels keys;
    private final Path folder;
    private final Clock clock;

    public ResidueCheck(
            Database db,
            MemoryRows memories,
            Lineage lineage,
            Keyring keyring,
            KeyLabels keys,
            Path folder,
            Clock clock) {
        this.db = db;
        this.memories = memories;
        this.lineage = lineage;
        this.keyring = keyring;
        this.keys = keys;
        this.folder = folder;
        this.clock = clock;
    }

    /** The caller holds the write lock, and has just purged. */
    Reading read(Sql sql, List<Pending> erasures) {
        return new Reading(sql, erasures);
    }

    /** One pass over the files, for all the erasures of a batch. */
    final class Reading {

        private final Sql sql;
        private final Map<String, Set<String>> needlesOf = new HashMap<>();
        private final Map<String, Long> pageOf = new HashMap<>();
        private final Set<String> inFiles = new HashSet<>();
        private final Map<String, Long> inUnusedSpace = new HashMap<>();
        private final List<String> obstacles = new ArrayList<>();
        private long pages;
        private int files;

        private Reading(Sql sql, List<Pending> erasures) {
            this.sql = sql;
            erasures.forEach(
                    pending -> needlesOf.put(pending.id(), Needles.of(pending.subject(), pending.spellings())));
            Needles needles =
                    new Needles(needlesOf.values().stream().flatMap(Set::stream).collect(Collectors.toSet()));
            readPages(needles);
            readOtherFiles(needles);
        }

        Verdict of(Pending pending) {
            Set<String> needles = needlesOf.getOrDefault(pending.id(), Set.of());
            List<String> problems = new ArrayList<>(obstacles);
            Set<String> onPages = needles.stream().filter(pageOf::containsKey).collect(Collectors.toSet());
            RowCheck rows = new RowCheck(sql, pending, onPages);
            rows.leftovers()
                    .forEach(column -> problems.add("An identifier of the subject is still in " + column
                            + " of the database, outside what was knowingly kept."));
            needles.stream()
                    .flatMap(needle -> Stream.ofNullable(
                            rows.inRows().contains(needle)
                                    ? inUnusedSpace.get(needle)
                                    : pageOf.getOrDefault(needle, inUnusedSpace.get(needle))))
                    .findFirst()
                    .ifPresent(page -> problems.add(
                            "An identifier of the subject is still on page " + page + " of the database, in no row."));
            FreeText subject = new FreeText(pending.subject(), List.of());
            if (keys.labels(pending.subject().tenant()).stream().anyMatch(subject::certainlyNames)) {
                problems.add("An identifier of the subject is still in the name or the scope of a key.");
            }
            if (!Collections.disjoint(needles, inFiles)) {
                problems.add("A file that lies in the vault's folder holds an identifier of the subject."
                        + " Remove any file there that is not the vault's own, then finish the erasure.");
            }
            if (sql.exists(
                    "SELECT 1 FROM memory WHERE id IN " + Sql.LIST,
                    pending.entry().memories())) {
                problems.add("A memory that was to be erased is still in the database.");
            }

            int tooShort = (int) pending.subject().all().stream()
                    .filter(value -> Needles.of(Subject.NOBODY, List.of(value)).isEmpty())
                    .count();
            return new Verdict(
                    problems,
                    new Report.Checks(
                            clock.instant(),
                            pages,
                            files,
                            needles.size(),
                            onPages.size(),
                            tooShort,
                            undecided(pending, rows),
                            rows.inSettings()));
        }

        private void readPages(Needles needles) {
            PageSearch search = new PageSearch(needles);
            db.readRaw(file -> {
                CipherPages.each(file, CipherPages.keyOf(file, keyring.databaseKeys()), (number, plain) -> {
                    pages++;
                    if (plain != null) {
                        search.read(number, plain);
                    } else if (obstacles.isEmpty()) {
                        obstacles.add("Page " + number
                                + " of the database could not be decrypted. Run \"memwarden verify\".");
                    }
                });
                return pages;
            });
            pageOf.putAll(search.pageOfEachFound());
            inUnusedSpace.putAll(search.outsideRecords());
        }

        private void readOtherFiles(Needles needles) {
            try (Stream<Path> all = Files.walk(folder)) {
                for (Path file : all.filter(Files::isRegularFile).toList()) {
                    String name = folder.relativize(file).toString();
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

        /** What the search did not see, and what an earlier erasure under the same request left and this one did not find. */
        private List<String> undecided(Pending pending, RowCheck rows) {
            List<String> earlier = Cases.erasuresWith(sql, pending.id()).stream()
                    .flatMap(erasure -> Cases.entryOf(sql, erasure).stream())
                    .flatMap(entry -> entry.left().stream())
                    .filter(id ->
                            !pending.entry().left().contains(id) && sql.exists("SELECT 1 FROM memory WHERE id = ?", id))
                    .toList();
            return Stream.concat(rows.strays(memories, lineage).stream(), earlier.stream())
                    .distinct()
                    .toList();
        }
    }
}
