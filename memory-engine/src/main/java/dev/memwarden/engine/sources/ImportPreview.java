package dev.memwarden.engine.sources;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.connector.Opened;
import dev.memwarden.engine.connector.Part;
import dev.memwarden.engine.connector.StopReading;
import dev.memwarden.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What an import would take from the start of a source. Nothing has been stored.
 *
 * @param samples the first records, as they were understood
 * @param records how many records were understood in the part that was looked at
 * @param whole whether that part was all of it
 * @param report the formats, mappings, warnings and rejections; it counts nothing as stored
 */
public record ImportPreview(List<Sample> samples, long records, boolean whole, ImportReport report) {
    private static final int SAMPLES = 50;
    private static final int SAMPLE_TEXT = 2_000;
    private static final int RECORDS = 5_000;

    /** A record, with only the start of its text and no metadata, and its place in the source. */
    public record Sample(String place, Draft draft) {}

    static ImportPreview of(Target target, Opened opened, Progress progress) {
        ImportTally tally = new ImportTally();
        tally.note(opened);
        List<Sample> samples = new ArrayList<>();
        AtomicLong records = new AtomicLong();
        boolean whole = true;
        try {
            for (Part part : opened.parts()) {
                part.read(target.options(), tally::format, new PartSink(tally, part.name(), entry -> {
                    progress.throwIfCancelled();
                    if (entry.isUnknownText()) {
                        return;
                    }
                    if (records.get() == RECORDS) {
                        throw new StopReading();
                    }
                    if (records.incrementAndGet() <= SAMPLES) {
                        Draft draft = target.options().complete(entry);
                        samples.add(new Sample(
                                entry.place(),
                                draft.withText(Texts.head(draft.text(), SAMPLE_TEXT))
                                        .withMetadata(Map.of())));
                    }
                }));
            }
        } catch (StopReading expected) {
            whole = false;
        }
        return new ImportPreview(
                List.copyOf(samples), records.get(), whole, tally.report(target.id(), ImportReport.Outcome.DONE));
    }
}
