package dev.memwarden.engine.privacy.erasure;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryState;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.sources.Remainders;
import dev.memwarden.engine.store.Causes;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import dev.memwarden.engine.write.RecordKeys;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is stored in place of an erased memory that was only partly about the subject. It takes the write path like
 * any other memory, so it is embedded and screened afresh.
 *
 * @param holdings the records in text files that it takes over from the original
 * @param promised whether a certificate counts it as kept, so that it must be stored
 * @param hadFacts whether facts had been read from the original, and so are read from this at once
 */
record Rewrite(
        @JsonProperty("memory") Memory memory,
        @JsonProperty("links") List<Link> links,
        @JsonProperty("holdings") List<Remainders.Holding> holdings,
        @JsonProperty("promised") Boolean promised,
        @JsonProperty("hadFacts") Boolean hadFacts) {
    Rewrite {
        // An erasure that release 1 left unfinished has none of these.
        holdings = Objects.requireNonNullElse(holdings, List.of());
        promised = Objects.requireNonNullElse(promised, true);
        hadFacts = Objects.requireNonNullElse(hadFacts, false);
    }

    /** For a restore: a block without what its mentions are part of, if anything else remains. */
    static Optional<Rewrite> rebuilding(
            Match block, List<String> erasedSources, List<Link> links, SubjectMatcher matcher) {
        return Remainder.byDefault(block, erasedSources, matcher)
                .map(rest -> new Rewrite(rest.rewrite(links).memory, links, List.of(), false, false));
    }

    /** For a restore, which cannot tell where the fields named the subject, and so keeps them all or none. */
    static Rewrite remaining(Memory old, String text, boolean keepsFields) {
        Memory rest = keepsFields
                ? copy(old, text, old.metadata(), value -> value)
                : copy(old, text, Map.of(), value -> null);
        return new Rewrite(rest, List.of(), List.of(), false, false);
    }

    /** Notes what it takes over from the original, while that is still there. */
    Rewrite succeeding(Sql sql, long original) {
        return new Rewrite(
                memory,
                links,
                Remainders.holdingsOf(sql, original),
                promised,
                sql.exists("SELECT 1 FROM claim WHERE turn = ?", original));
    }

    /** Why the write gate would refuse it, if it would. */
    Optional<String> refusal(Engine engine, Sql sql) {
        return engine.privacy().suppressionList().refusal(sql, draft(), fingerprint(engine));
    }

    Draft draft() {
        return Draft.revising(memory, memory.text())
                .replacing(null)
                .withLinks(links)
                .withLifecycle(memory.state().lifecycle());
    }

    /** Stores it, unless an earlier attempt did. It is withheld if the original was. */
    void store(Engine engine) {
        MemoryState before = memory.state();
        WriteResult result = engine.paths().writes().write(memory.source(), draft(), (sql, given, row) -> {
            engine.states()
                    .change(
                            sql,
                            row.row(),
                            state -> state.withQuarantined(state.quarantined() || before.quarantined())
                                    .withPinned(before.pinned()));
            new Causes(engine.states()).inherit(sql, memory, row);
            Remainders.handOver(sql, holdings, row.row());
            if (hadFacts) {
                engine.knowledge().consolidation().readAgain(sql, row);
            }
        });
        Optional<String> refusal = result.refusal();
        if (promised && refusal.isPresent() && !wasErasedInItsTurn(engine)) {
            throw new VaultException(VaultException.Reason.CONFLICT, refusal.get());
        }
    }

    private boolean wasErasedInItsTurn(Engine engine) {
        return engine.db()
                .read(sql -> sql.exists(
                        "SELECT 1 FROM suppressed WHERE term = ? AND hash = ?",
                        LedgerEntry.RECORD,
                        HexFormat.of().formatHex(fingerprint(engine))));
    }

    byte[] fingerprint(Engine engine) {
        return RecordKeys.of(engine.seals().hash(), memory.source(), draft()).fingerprint();
    }

    /** The memory with that text, and with fields that name none of the subjects. */
    static Rewrite of(Memory old, String text, List<Link> links, List<SubjectMatcher> matchers) {
        Function<String, String> clean = value -> Mention.redact(
                value,
                matchers.stream()
                        .flatMap(matcher -> matcher.find(value).stream())
                        .toList());
        Map<String, String> metadata = new TreeMap<>();
        old.metadata().forEach((field, value) -> metadata.put(clean.apply(field), clean.apply(value)));
        return new Rewrite(copy(old, text, metadata, clean), links, List.of(), true, false);
    }

    private static Memory copy(
            Memory old, String text, Map<String, String> metadata, Function<String, @Nullable String> clean) {
        return new Memory(
                old.id(),
                old.firstId(),
                old.version(),
                old.tier(),
                old.kind(),
                cleaned(old.key(), clean),
                text,
                metadata,
                old.scope(),
                old.audience(),
                cleaned(old.role(), clean),
                cleaned(old.speaker(), clean),
                old.origin(),
                old.source(),
                cleaned(old.sourceId(), clean),
                old.createdAt(),
                old.storedAt(),
                old.importance(),
                old.state(),
                old.trust());
    }

    private static @Nullable String cleaned(@Nullable String value, Function<String, @Nullable String> clean) {
        return value == null ? null : clean.apply(value);
    }
}
