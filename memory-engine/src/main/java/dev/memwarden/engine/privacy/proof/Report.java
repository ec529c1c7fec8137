package dev.memwarden.engine.privacy.proof;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.ledger.Cases;
import dev.memwarden.engine.privacy.KeepReasons;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Json;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an erasure, from which its certificates are made. It holds no personal data of the subject.
 *
 * @param checks null until the files have been read and found clean
 */
public record Report(
        @JsonProperty("about") Case about,
        @JsonProperty("counts") Counts counts,
        @JsonProperty("served") List<Served> served,
        @JsonProperty("sources") List<Source> sources,
        @JsonProperty("checks") @Nullable Checks checks) {
    /** The request and who answered it. The approver is empty if none was required. */
    public record Case(
            @JsonProperty("request") String request,
            @JsonProperty("reference") String reference,
            @JsonProperty("law") String law,
            @JsonProperty("received") LocalDate received,
            @JsonProperty("ground") String ground,
            @JsonProperty("identityChecked") boolean identityChecked,
            @JsonProperty("officer") String officer,
            @JsonProperty("approver") String approver,
            @JsonProperty("startedAt") Instant startedAt,
            @JsonProperty("suppressedUntil") Instant suppressedUntil) {}

    /** What became of the matches. */
    public record Counts(
            @JsonProperty("searched") long searched,
            @JsonProperty("erasedByKind") Map<String, Long> erasedByKind,
            @JsonProperty("redacted") long redacted,
            @JsonProperty("held") long held,
            @JsonProperty("undecided") long undecided,
            @JsonProperty("kept") List<Kept> kept) {}

    /**
     * Matches that an officer kept for one reason.
     *
     * @param legalGround true if they are the person's, false if they are about someone else. A report that was
     *     stored without it is judged by its reason
     */
    public record Kept(
            @JsonProperty("reason") String reason,
            @JsonProperty("certain") boolean certain,
            @JsonProperty("count") long count,
            @JsonProperty("legalGround") Boolean legalGround) {
        public Kept {
            legalGround = Objects.requireNonNullElse(legalGround, certain || KeepReasons.citesLegalGround(reason));
        }
    }

    /** An agent that had been served erased memories. */
    public record Served(
            @JsonProperty("agent") String agent,
            @JsonProperty("times") long times) {}

    /** A file, database or host outside the vault, by opaque id. */
    public record Source(
            @JsonProperty("id") String id,
            @JsonProperty("kind") String kind,
            @JsonProperty("records") long records,
            @JsonProperty("declaredClean") boolean declaredClean) {}

    /**
     * The reading of the files.
     *
     * @param spellings how many strings were looked for
     * @param spellingsKept how many of them stand in rows that were knowingly left or are someone else's
     * @param identifiersTooShort how many identifiers were too short or too common to look for among raw bytes
     * @param strays the ids of memories that name the subject, and that nobody decided on
     * @param inSettings whether a setting names the subject
     */
    public record Checks(
            @JsonProperty("at") Instant at,
            @JsonProperty("pages") long pages,
            @JsonProperty("otherFiles") int otherFiles,
            @JsonProperty("spellings") int spellings,
            @JsonProperty("spellingsKept") int spellingsKept,
            @JsonProperty("identifiersTooShort") int identifiersTooShort,
            @JsonProperty("strays") List<String> strays,
            @JsonProperty("inSettings") Boolean inSettings) {
        public Checks {
            strays = Objects.requireNonNullElse(strays, List.of());
            inSettings = Objects.requireNonNullElse(inSettings, false);
        }
    }

    public static Map<String, Long> byKind(List<Memory> memories) {
        return memories.stream().collect(Collectors.groupingBy(Memory::kind, TreeMap::new, Collectors.counting()));
    }

    public static Report read(Sql sql, String erasure) {
        return sql.first(
                        "SELECT report FROM erasure WHERE id = ? AND report != ''",
                        row -> Json.mapper().readValue(row.getString(1), Report.class),
                        erasure)
                .orElseThrow(
                        () -> new VaultException(VaultException.Reason.NOT_FOUND, "There is no erasure with that id."));
    }

    public static void update(Sql sql, String erasure, UnaryOperator<Report> change) {
        sql.update(
                "UPDATE erasure SET report = ? WHERE id = ?",
                Json.mapper().writeValueAsString(change.apply(read(sql, erasure))),
                erasure);
    }

    public long total() {
        return counts.erasedByKind.values().stream().mapToLong(Long::longValue).sum();
    }

    public Report alsoErased(List<Memory> memories) {
        Map<String, Long> erased = new TreeMap<>(counts.erasedByKind);
        byKind(memories).forEach((kind, count) -> erased.merge(kind, count, Long::sum));
        return new Report(
                about,
                new Counts(counts.searched, erased, counts.redacted, counts.held, counts.undecided, counts.kept),
                served,
                sources,
                checks);
    }

    public Report checked(Checks value) {
        return new Report(about, counts, served, sources, value);
    }

    /** Adds what an earlier erasure under the same request removed. What remains is taken from this report alone. */
    Report after(Report earlier) {
        Map<String, Long> erased = new TreeMap<>(counts.erasedByKind);
        earlier.counts.erasedByKind.forEach((kind, count) -> erased.merge(kind, count, Long::sum));
        Map<String, Source> known = new LinkedHashMap<>();
        Stream.concat(earlier.sources.stream(), sources.stream())
                .forEach(one -> known.merge(
                        one.id,
                        one,
                        (old, next) -> new Source(
                                old.id,
                                old.kind,
                                Math.max(old.records, next.records),
                                next.declaredClean || (old.declaredClean && next.records == 0))));
        return new Report(
                about,
                new Counts(
                        counts.searched,
                        erased,
                        counts.redacted + earlier.counts.redacted,
                        counts.held,
                        counts.undecided,
                        counts.kept),
                Stream.concat(earlier.served.stream(), served.stream()).toList(),
                List.copyOf(known.values()),
                checks);
    }

    /** With the sources that have come to light since. */
    Report listing(List<Source> all) {
        Map<String, Source> known = new LinkedHashMap<>();
        sources.forEach(one -> known.put(one.id, one));
        all.forEach(one -> known.merge(one.id, one, (old, now) -> old.records > 0 ? old : now));
        return new Report(about, counts, served, List.copyOf(known.values()), checks);
    }

    /** With another person cut out of its free text. */
    public Report cleaned(UnaryOperator<String> clean) {
        String reference = clean.apply(about.reference).equals(about.reference)
                ? about.reference
                : Cases.referenceFor(about.request);
        List<Kept> kept = counts.kept.stream()
                .map(one -> new Kept(clean.apply(one.reason), one.certain, one.count, one.legalGround))
                .toList();
        return new Report(
                new Case(
                        about.request,
                        reference,
                        about.law,
                        about.received,
                        clean.apply(about.ground),
                        about.identityChecked,
                        clean.apply(about.officer),
                        clean.apply(about.approver),
                        about.startedAt,
                        about.suppressedUntil),
                new Counts(
                        counts.searched,
                        counts.erasedByKind.entrySet().stream()
                                .collect(Collectors.toMap(
                                        kind -> clean.apply(kind.getKey()),
                                        Map.Entry::getValue,
                                        Long::sum,
                                        TreeMap::new)),
                        counts.redacted,
                        counts.held,
                        counts.undecided,
                        kept),
                served.stream()
                        .map(one -> new Served(clean.apply(one.agent), one.times))
                        .toList(),
                sources,
                checks);
    }

    Report declaringClean(Set<String> ids) {
        if (!sources.stream().map(Source::id).toList().containsAll(ids)) {
            throw VaultException.badInput("The certificate lists no such source.");
        }
        List<Source> changed = sources.stream()
                .map(one -> new Source(one.id, one.kind, one.records, one.declaredClean || ids.contains(one.id)))
                .toList();
        return new Report(about, counts, served, changed, checks);
    }
}
