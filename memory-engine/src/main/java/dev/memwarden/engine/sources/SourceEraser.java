package dev.memwarden.engine.sources;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.Eraser;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.connector.Leftovers;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.connector.Trace;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import dev.memwarden.readers.erase.Cleaners;
import dev.memwarden.readers.format.Formats;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.Input;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Carries erasures and confirmed poisonings to the files and databases of one import. */
final class SourceEraser {
    private record Owing(String source, String name, String format, boolean erasable) {}

    private final Engine engine;
    private final Target target;
    private final SourceSearch search;
    private final Map<String, Part> parts = new HashMap<>();

    SourceEraser(Engine engine, Target target, Opened opened) {
        this.engine = engine;
        this.target = target;
        search = engine.imports().sourceSearch();
        opened.parts().forEach(part -> parts.put(target.sourceOf(engine, part), part));
    }

    /** Reads each source that owes something, and changes nothing. */
    List<ErasurePlan> plans(Progress progress) {
        Map<String, List<Trace>> traces = search.traces(target, progress);
        List<Owing> all = owing(traces);
        List<ErasurePlan> plans = new ArrayList<>();
        for (Owing owing : all) {
            progress.report("Reading the source", plans.size(), all.size());
            progress.throwIfCancelled();
            plans.add(plan(owing, traces));
        }
        return plans;
    }

    ErasurePlan.Result erase(ErasurePlan plan, boolean mayLock) {
        Map<String, List<Trace>> before = search.traces(target, Progress.NONE);
        if (!plan.companions().isEmpty()
                && owing(before).stream().noneMatch(other -> other.source.equals(plan.source()))) {
            // It was cleaned along with a file beside it.
            return new ErasurePlan.Result(0, true, List.of(), List.of());
        }
        Owing owing = owing(before).stream()
                .filter(candidate -> candidate.source.equals(plan.source()))
                .findFirst()
                .orElseThrow(() -> new VaultException(
                        VaultException.Reason.NOT_FOUND, "Nothing is left to erase in that source."));
        Part part = parts.get(owing.source);
        if (part == null || !owing.erasable) {
            throw VaultException.badInput("Memwarden cannot erase from this source. Use the work list.");
        }
        DutyMatch match = new DutyMatch(engine, owing.source, owing.format);
        Leftovers leftovers = search.leftovers(target);
        List<String> caveats;
        try (Eraser cleaning = part.clean(owing.format)) {
            caveats = new ArrayList<>(remove(cleaning, owing, match, plan, leftovers, mayLock));
        } catch (ForeignDatabase.Failure e) {
            throw new VaultException(VaultException.Reason.CONFLICT, e.getMessage() + " Nothing was erased there.");
        }
        boolean removed = part instanceof Part.File file
                && !Files.exists(file.input().file().orElseThrow());
        boolean verified = removed || verify(part, owing, caveats);
        record(owing, match, verified, caveats, removed && part.name().isEmpty());
        List<String> remaining = search.check(target, Progress.NONE).stream()
                .filter(trace -> trace.file().equals(part.name()))
                .map(Trace::place)
                .distinct()
                .toList();
        return new ErasurePlan.Result(
                match.entries().size(), verified && remaining.isEmpty(), List.copyOf(caveats), remaining);
    }

    private List<String> remove(
            Eraser cleaning, Owing owing, DutyMatch match, ErasurePlan plan, Leftovers leftovers, boolean mayLock) {
        Consumer<Consumer<Entry>> reader = visitor -> Formats.readEntries(
                owing.format, cleaning.content(), target.options(), visitor, refusing(match, cleaning.hasStableIds()));
        match.in(reader, cleaning.hasStableIds());
        // Fewer is fine: cleaning one of Mem0's files takes the same records out of the others.
        if (!plan.tokens().containsAll(match.tokens())) {
            match.refuse(DutyMatch.CHANGED);
        }
        String refusal = match.refusal();
        if (refusal != null) {
            throw new VaultException(VaultException.Reason.CONFLICT, refusal);
        }
        Set<List<String>> going = match.entries().stream().map(Entry::locator).collect(Collectors.toSet());
        cleaning.know(engine.db().read(sql -> Backgrounds.of(sql, owing.source)));
        match.entries().forEach(entry -> match.remainderOf(entry).ifPresent(text -> cleaning.keep(entry, text)));
        cleaning.remove(
                match.entries(),
                visitor -> reader.accept(entry -> {
                    if (!going.contains(entry.locator())) {
                        visitor.accept(entry);
                    }
                }));
        cleaning.scrub(leftovers);
        cleaning.commit();
        List<String> caveats = cleaning.compact(mayLock);
        // No search of a server can see its dead rows, so they stay on record until a later compaction is rid of them.
        if (target.kind() == SourceInfo.Kind.POSTGRES) {
            new ImportTable(engine).keepUnreached(target, cleaning.unreached());
            return caveats;
        }
        return Stream.concat(caveats.stream(), cleaning.unreached().stream()).toList();
    }

    /** Reads from the disk or the server afresh. A record that cannot be read might be one of them, and is owned up to. */
    private boolean verify(Part part, Owing owing, List<String> caveats) {
        ImportTally tally = new ImportTally();
        Part fresh = part instanceof Part.File file
                ? new Part.File(file.name(), Input.of(file.input().file().orElseThrow()))
                : part;
        DutyMatch left = new DutyMatch(engine, owing.source, owing.format);
        boolean whole = read(fresh, owing, left, tally);
        if (tally.counts().rejected() > 0) {
            caveats.add(Texts.count(tally.counts().rejected(), "record", "records")
                    + " in the source that could not be read, and so not checked.");
        }
        left.followRemainders();
        return whole && left.entries().isEmpty();
    }

    private void record(Owing owing, DutyMatch match, boolean verified, List<String> caveats, boolean removed) {
        SourceDuties duties = engine.imports().sourceDuties();
        engine.db().run(sql -> {
            sql.update(
                    "UPDATE source_import SET removed_at = ? WHERE id = ? AND ?",
                    engine.clock().instant(),
                    target.id(),
                    removed);
            duties.settle(sql, owing.source, verified ? match.keys() : Set.of(), SourceStanding.State.CLEANED, caveats);
            engine.audit()
                    .append(
                            sql,
                            "source.erase",
                            owing.source,
                            Map.of("records", match.entries().size(), "verified", verified));
        });
    }

    private ErasurePlan plan(Owing owing, Map<String, List<Trace>> traces) {
        Part part = parts.get(owing.source);
        DutyMatch match = new DutyMatch(engine, owing.source, owing.format);
        if (part == null || owing.format.isEmpty()) {
            match.refuse("The source is no longer where it was read. Put it back, or delete these records by hand.");
        } else {
            ImportTally tally = new ImportTally();
            if (!read(part, owing, match, tally) && owing.erasable) {
                match.refuse(tally.report("", ImportReport.Outcome.DONE).rejections().stream()
                        .reduce((first, last) -> last)
                        .map(ImportReport.Rejection::reason)
                        .orElse(DutyMatch.CHANGED));
            }
        }
        String name =
                part != null ? target.nameOf(part) : target.location() + (owing.name.isEmpty() ? "" : "/" + owing.name);
        return new ErasurePlan(
                target.id(),
                owing.source,
                name,
                owing.format.isEmpty() ? "Not read" : Formats.titleOf(owing.format),
                owing.erasable,
                items(match.items(), traces, owing),
                part != null && owing.erasable ? part.companions(owing.format) : List.of(),
                owing.erasable ? match.refusal() : null,
                match.tokens());
    }

    /** The records, and then each other place in which the search of the bytes found someone. */
    private List<ErasurePlan.Item> items(List<ErasurePlan.Item> records, Map<String, List<Trace>> traces, Owing owing) {
        Set<String> listed = records.stream().map(ErasurePlan.Item::place).collect(Collectors.toSet());
        Stream<ErasurePlan.Item> others = traces.entrySet().stream()
                .filter(file -> target.sourceOf(engine, file.getKey()).equals(owing.source))
                .flatMap(file -> file.getValue().stream())
                .filter(trace -> !listed.contains(trace.place().replaceFirst(", column .*", "")))
                .map(trace -> new ErasurePlan.Item(
                        trace.place(),
                        "",
                        "",
                        "",
                        trace.kind() == Trace.Kind.UNREACHED ? ErasurePlan.Why.NOT_SEARCHED : ErasurePlan.Why.LEFTOVER,
                        trace.excerpt()));
        return Stream.concat(records.stream(), others).toList();
    }

    /** Returns whether the source could be read to its end. */
    private boolean read(Part part, Owing owing, DutyMatch match, ImportTally tally) {
        AtomicReference<Consumer<Entry>> visitor = new AtomicReference<>(entry -> {});
        PartSink sink = new PartSink(
                tally, "", entry -> Objects.requireNonNull(visitor.get()).accept(entry));
        ImportOptions options =
                target.kind() == SourceInfo.Kind.FILE ? target.options().withFormat(owing.format) : target.options();
        boolean[] first = {true};
        match.in(
                next -> {
                    visitor.set(next);
                    part.read(options, format -> {}, first[0] ? sink : new PartSink(new ImportTally(), "", next));
                    first[0] = false;
                },
                !Cleaners.isText(owing.format));
        return sink.isWhole() || Cleaners.isText(owing.format);
    }

    /** A text file that ends in half a line is still whole enough to write again. A database has to be sound. */
    private static ReadFaults refusing(DutyMatch match, boolean database) {
        return new ReadFaults() {
            @Override
            public void reject(String place, String reason) {
                // Left as it is, and counted when the source is read again.
            }

            @Override
            public void cutShort(String place, String reason) {
                if (database) {
                    match.refuse(reason);
                }
            }
        };
    }

    /** The files with records to go, and those in which the search found someone, whether or not a reader took them. */
    private List<Owing> owing(Map<String, List<Trace>> traces) {
        Map<String, Owing> owing = new LinkedHashMap<>();
        traces.keySet()
                .forEach(file -> owing.put(
                        target.sourceOf(engine, file), new Owing(target.sourceOf(engine, file), file, "", false)));
        engine.db()
                .read(sql -> sql.list(
                        """
                        SELECT source, name, format, erasable FROM source_part p WHERE import = ? AND (source IN (SELECT value FROM json_each(?))
                        OR EXISTS (SELECT 1 FROM source_duty d WHERE d.source = p.source AND settled IS NULL))""",
                        row -> new Owing(row.getString(1), row.getString(2), row.getString(3), row.getBoolean(4)),
                        target.id(),
                        List.copyOf(owing.keySet())))
                .forEach(part -> owing.put(part.source, part));
        return owing.values().stream().sorted(Comparator.comparing(Owing::name)).toList();
    }
}
