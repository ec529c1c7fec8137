package dev.memwarden.benchmarks.speed;

import dev.memwarden.benchmarks.Internals;
import dev.memwarden.benchmarks.Workspace;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.WriteResult;
import java.io.IOException;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * How long a running host waits for a write's acknowledgement. Beside it stands less than release 1 did: the English
 * embedder before the acknowledgement, and no screening.
 */
final class Writes {
    private static final int CALLS = 200;
    private static final String FLOOR = "with the English embedder first, unscreened";

    private final Fixtures fixtures;
    private int written;

    Writes(Fixtures fixtures) {
        this.fixtures = fixtures;
    }

    void measure(Table table) throws IOException {
        try (Vault ours = Workspace.open(
                        fixtures.scratch(fixtures.imported(fixtures.small()), "small"),
                        Workspace.options().withBackground(true));
                Vault plain = Workspace.open(
                        fixtures.scratch(fixtures.english(), "english"),
                        Workspace.options().withDetectors(List.of()))) {
            IntConsumer settle = call -> Internals.of(ours).paths().afterwork().finishAll();
            Timings.alternating(CALLS / 2, write(ours), settle, write(plain));
            List<Timings> paced = Timings.alternating(CALLS, write(ours), settle, write(plain));
            table.within("A write's acknowledgement", paced.get(0), FLOOR, paced.get(2), 50, 2);
            table.report("The models, after it", paced.get(1).describe(50), "", "");

            Timings floor = Timings.of(CALLS, write(plain));
            table.within("The same, " + CALLS + " with no pause", Timings.of(CALLS, write(ours)), FLOOR, floor, 50, 2);
        }
    }

    /** A tool's output, which every detector reads. No text comes twice. */
    private IntConsumer write(Vault vault) {
        MemoryProvider host = vault.provider(Corpus.SCOPE);
        List<String> texts = fixtures.corpus().texts();
        return call -> {
            Draft draft = Draft.note(texts.get(written % texts.size()) + " (" + written++ + ")");
            WriteResult result = host.remember(draft.withOrigin(Origin.TOOL));
            if (!(result instanceof WriteResult.Stored || result instanceof WriteResult.Quarantined)) {
                throw new IllegalStateException("A write was not stored: " + result);
            }
        };
    }
}
