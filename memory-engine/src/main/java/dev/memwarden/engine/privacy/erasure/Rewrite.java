package dev.memwarden.engine.privacy.erasure;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.sources.Remainders;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.write.RecordKeys;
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

    /** For a restore: a block without the parts that it mentions, if anything else remains. */
    static Optional<Rewrite> rebuilding(Match block, SubjectMatcher matcher) {
        return Remainder.byDefault(block, List.of(), matcher)
                .map(rest -> new Rewrite(rest.rewrite(List.of()).memory, List.of(), List.of(), false, false));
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

    Draft draft() {
        return Draft.revising(memory, memory.text())
                .replacing(null)
                .withLinks(links)
                .withLifecycle(memory.state().lifecycle());
    }

    byte[] fingerprint(KeyedHash hash) {
        return RecordKeys.of(hash, memory.source(), draft()).fingerprint();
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
