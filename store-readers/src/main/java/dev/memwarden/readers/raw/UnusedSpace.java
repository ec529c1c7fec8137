package dev.memwarden.readers.raw;

import dev.memwarden.engine.connector.Seeker;
import dev.memwarden.engine.connector.Trace;
import dev.memwarden.engine.files.Scratch;
import dev.memwarden.engine.personal.subject.Needles;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.Input;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a person in what a SQLite file and its log keep of deleted rows: more copies than a compacted copy has. */
final class UnusedSpace {
    private static final String PLACE = "unused space, which VACUUM and a checkpoint of the log clear";

    private final Findings findings;
    private final String file;

    UnusedSpace(Findings findings, String file) {
        this.findings = findings;
        this.file = file;
    }

    void in(Input input, ForeignDatabase copy, Scratch scratch) throws IOException {
        List<Seeker> open = findings.seekers().stream()
                .filter(seeker -> !findings.isCertainIn(seeker, file))
                .toList();
        Set<String> wanted =
                open.stream().flatMap(seeker -> seeker.needles().stream()).collect(Collectors.toSet());
        if (wanted.isEmpty()) {
            return;
        }
        Needles needles = new Needles(wanted);
        Map<String, Long> stored = new HashMap<>();
        for (Input part : Stream.concat(
                        Stream.of(input),
                        Stream.of("-wal", "-journal").flatMap(log -> input.sibling(input.name() + log).stream()))
                .toList()) {
            count(needles, part, stored);
        }
        if (stored.isEmpty()) {
            return;
        }
        Path compacted = scratch.next();
        copy.execute("PRAGMA query_only = OFF");
        copy.execute("VACUUM INTO ?", compacted.toString());
        Map<String, Long> live = new HashMap<>();
        count(needles, Input.of(compacted), live);
        // A log, or a record that lies across two pages, changes the count of a string that rows still hold.

        for (Seeker seeker : open) {
            for (String needle : seeker.needles()) {
                long remaining = live.getOrDefault(needle, 0L);
                if (stored.getOrDefault(needle, 0L) > remaining) {
                    findings.add(
                            seeker,
                            new Trace(file, PLACE, remaining == 0 ? Trace.Kind.CERTAIN : Trace.Kind.POSSIBLE, ""));
                }
            }
        }
    }

    private static void count(Needles needles, Input input, Map<String, Long> counts) throws IOException {
        try (InputStream in = input.bytes()) {
            needles.find(in, needle -> counts.merge(needle, 1L, Long::sum));
        }
    }
}
