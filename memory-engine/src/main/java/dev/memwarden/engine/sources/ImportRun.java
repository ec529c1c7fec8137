package dev.memwarden.engine.sources;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.sources.ImportReport.Outcome;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import dev.memwarden.readers.erase.Cleaners;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/** One import or sync of one target, from its first file to its stored report. */
final class ImportRun {
    private final Engine engine;
    private final ImportTable catalog;
    private final Target target;
    private final boolean sync;
    private final Progress progress;
    private final ImportTally tally = new ImportTally();
    private final Set<String> visited = new HashSet<>();
    private long run;
    private long bytesDone;
    private long bytesInAll;
    private long reportedAt;

    /** Only a sync takes a record that is missing for removed: an import may be of a log that was started afresh. */
    ImportRun(Engine engine, Target target, boolean sync, Progress progress) {
        this.engine = engine;
        this.catalog = new ImportTable(engine);
        this.target = catalog.continuing(target);
        this.sync = sync;
        this.progress = progress;
    }

    ImportReport over(Opened opened) {
        opened.noteIn(tally);
        bytesInAll = opened.parts().stream().mapToLong(Part::size).sum();
        Set<String> known = catalog.partsOf(target.id());
        for (Part part : opened.parts()) {
            if (goesOn()) {
                read(part, known.contains(target.sourceOf(engine, part)));
                bytesDone += part.size();
            }
        }
        if (sync && goesOn() && opened.refused().isEmpty()) {
            known.stream().filter(source -> !visited.contains(source)).forEach(this::vanished);
        }
        if (tally.counts().read() == 0) {
            tally.warn("No records were found.");
        }
        ImportReport report = tally.report(target.id(), goesOn() ? Outcome.DONE : Outcome.CANCELLED);
        // A store of a known kind stays listed even with no record, so that it is searched for people.
        if (run != 0 || !known.isEmpty() || !report.formats().isEmpty()) {
            catalog.finish(run(), report, sync);
            for (Part part : opened.parts()) {
                if (part instanceof PostgresPart server && !report.formats().isEmpty()) {
                    catalog.keepPassword(target.id(), server.password().toCharArray());
                }
            }
            SourceSearch search = engine.imports().sourceSearch();
            if (report.outcome() == Outcome.DONE) {
                search.check(target, Progress.NONE);
            } else {
                search.interrupted(target);
            }
        }
        return report;
    }

    private void read(Part part, boolean known) {
        AtomicReference<String> format = new AtomicReference<>();
        try (Feed feed = new Feed()) {
            PartSink sink = new PartSink(tally, part.name(), feed::put);
            feed.start(() -> part.read(target.options().withClock(engine.clock()), format::set, sink));
            boolean any = feed.hasNext();
            String found = format.get();
            if (found != null) {
                tally.format(found);
            }
            // A database with no record, such as Mem0's entities, can still be cleaned.
            if (any || known || (found != null && Cleaners.covers(found) && !Cleaners.isText(found))) {
                String source = engine.sources().register(Texts.word(target.kind()), target.nameOf(part));
                long number = run();
                catalog.addPart(target.id(), source, part, found);
                write(part, source, Objects.requireNonNullElse(found, ""), number, feed, sink);
            }
        }
    }

    private void write(Part part, String source, String format, long number, Feed feed, PartSink sink) {
        visited.add(source);
        SourceRecords holdings = new SourceRecords(engine, source, number, tally);
        SourceDutyTracker duties = new SourceDutyTracker(engine, source, holdings);
        LateKin kin = new LateKin(
                engine,
                source,
                format,
                number,
                () -> engine.imports().sourceSearch().waitingForHalf(target));
        new PartWriter(engine, source, target.options(), tally, sink, holdings, duties, kin).write(feed, () -> {
            report(part);
            return goesOn();
        });
        // A row that has always been rejected is no owed record in disguise, and the raw search reads it anyway.
        duties.finish(goesOn() && sink.isWhole() && sink.rejected() <= catalog.fewestRejected(target.id()));
        kin.finish();
        if (sync && goesOn() && sink.isWhole()) {
            holdings.markMissing(sink::wasRejected);
        } else if (sync && goesOn()) {
            tally.warn(
                    "A file is partial or could not be read to its end, so none of its records was taken for removed.");
        }
    }

    private void vanished(String source) {
        SourceRecords holdings = new SourceRecords(engine, source, run(), tally);
        holdings.markMissing(place -> false);
        new SourceDutyTracker(engine, source, holdings).finish(true);
    }

    /** A path that yields nothing leaves no source behind, so the run starts with its first record. */
    private long run() {
        run = run != 0 ? run : catalog.start(target);
        return run;
    }

    private boolean goesOn() {
        return !progress.cancelled() && !engine.closing();
    }

    private void report(Part part) {
        long now = System.nanoTime();
        if (reportedAt == 0 || now - reportedAt > 100_000_000) {
            reportedAt = now;
            String step = "Importing: " + Texts.count(tally.counts().read(), "record", "records") + " so far";
            progress.report(step, (bytesDone + part.position()) / 1024, bytesInAll == 0 ? -1 : bytesInAll / 1024 + 1);
        }
    }
}
