package dev.memwarden.engine.ledger;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.text.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One erasure, or the lifting of its suppression. It holds only random ids, times, offsets and keyed hashes.
 *
 * @param lifts the erasure whose suppression this entry lifts; empty if it is an erasure itself
 * @param request the request that it answered; empty if none
 * @param tenant a keyed hash of the one tenant concerned; empty for all
 * @param memories the ids of the erased memories
 * @param left the ids of matches that were knowingly left, and which a restore must leave too
 * @param hashes the suppressed keyed hashes, by kind
 * @param remnants what a restore keeps of the memories that were redacted or corrected
 * @param restricted those of {@code left} that are the person's, and were kept on a legal ground
 * @param untitled those of {@code left} that lose the title of their chat
 */
public record LedgerEntry(
        @JsonProperty("id") String id,
        @JsonProperty("lifts") String lifts,
        @JsonProperty("request") String request,
        @JsonProperty("tenant") String tenant,
        @JsonProperty("at") Instant at,
        @JsonProperty("until") Instant until,
        @JsonProperty("memories") List<String> memories,
        @JsonProperty("left") List<String> left,
        @JsonProperty("hashes") Map<String, List<String>> hashes,
        @JsonProperty("remnants") List<Remnant> remnants,
        @JsonProperty("restricted") List<String> restricted,
        @JsonProperty("untitled") List<String> untitled) {
    public LedgerEntry {
        // Release 1 did not write these.
        restricted = Objects.requireNonNullElse(restricted, List.of());
        untitled = Objects.requireNonNullElse(untitled, List.of());
    }

    /**
     * What stays of an erased memory.
     *
     * @param keepsFields whether its metadata, speaker and ids were left as they were
     * @param replacement the fingerprint of the record that was stored in its place
     */
    public record Remnant(
            @JsonProperty("memory") String memory,
            @JsonProperty("cuts") List<Cut> cuts,
            @JsonProperty("keepsFields") boolean keepsFields,
            @JsonProperty("replacement") String replacement) {}

    /** A part of a text, in UTF-16 units, end exclusive. */
    public record Cut(
            @JsonProperty("start") int start,
            @JsonProperty("end") int end) {}
    /** The kind of hash that stands for a whole record. The others are {@link Subject.Term}s. */
    public static final String RECORD = "record";

    static LedgerEntry lifting(String erasure, Instant at) {
        return new LedgerEntry(
                Ids.random(), erasure, "", "", at, at, List.of(), List.of(), Map.of(), List.of(), List.of(), List.of());
    }

    public LedgerEntry keeping(List<Remnant> value) {
        return new LedgerEntry(
                id,
                lifts,
                request,
                tenant,
                at,
                until,
                memories,
                left,
                hashes,
                List.copyOf(value),
                restricted,
                untitled);
    }

    public LedgerEntry restricting(List<String> value) {
        return new LedgerEntry(
                id, lifts, request, tenant, at, until, memories, left, hashes, remnants, value, untitled);
    }

    public LedgerEntry untitling(List<String> value) {
        return new LedgerEntry(
                id, lifts, request, tenant, at, until, memories, left, hashes, remnants, restricted, value);
    }

    public LedgerEntry alsoHolding(Map<String, List<String>> further) {
        Map<String, List<String>> more = new TreeMap<>(hashes);
        more.putAll(further);
        return new LedgerEntry(
                id, lifts, request, tenant, at, until, memories, left, more, remnants, restricted, untitled);
    }

    /** Whether it records a rectification, the one removal that answers no request. */
    public boolean corrects() {
        return lifts.isEmpty() && request.isEmpty();
    }

    public LedgerEntry alsoErasing(List<String> ids, List<String> fingerprints) {
        Map<String, List<String>> more = new TreeMap<>(hashes);
        more.put(
                RECORD,
                Stream.concat(hashesOf(RECORD).stream(), fingerprints.stream()).toList());
        return new LedgerEntry(
                id,
                lifts,
                request,
                tenant,
                at,
                until,
                Stream.concat(memories.stream(), ids.stream()).toList(),
                left,
                more,
                remnants,
                restricted,
                untitled);
    }

    public List<String> hashesOf(String kind) {
        return hashes.getOrDefault(kind, List.of());
    }

    String toJson() {
        return Json.mapper().writeValueAsString(this);
    }

    static LedgerEntry fromJson(String json) {
        return Json.mapper().readValue(json, LedgerEntry.class);
    }
}
