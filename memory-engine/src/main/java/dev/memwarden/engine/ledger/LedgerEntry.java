package dev.memwarden.engine.ledger;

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
 */
public record LedgerEntry(
        String id,
        String lifts,
        String request,
        String tenant,
        Instant at,
        Instant until,
        List<String> memories,
        List<String> left,
        Map<String, List<String>> hashes,
        List<Remnant> remnants,
        List<String> restricted) {
    public LedgerEntry {
        // Release 1 did not write it.
        restricted = Objects.requireNonNullElse(restricted, List.of());
    }

    /**
     * What stays of an erased memory.
     *
     * @param keepsFields whether its metadata, speaker and ids were left as they were
     * @param replacement the fingerprint of the record that was stored in its place
     */
    public record Remnant(String memory, List<Cut> cuts, boolean keepsFields, String replacement) {}

    /** A part of a text, in UTF-16 units, end exclusive. */
    public record Cut(int start, int end) {}
    /** The kind of hash that stands for a whole record. The others are {@link Subject.Term}s. */
    public static final String RECORD = "record";

    static LedgerEntry lifting(String erasure, Instant at) {
        return new LedgerEntry(
                Ids.random(), erasure, "", "", at, at, List.of(), List.of(), Map.of(), List.of(), List.of());
    }

    public LedgerEntry keeping(List<Remnant> value) {
        return new LedgerEntry(
                id, lifts, request, tenant, at, until, memories, left, hashes, List.copyOf(value), restricted);
    }

    public LedgerEntry restricting(List<String> value) {
        return new LedgerEntry(id, lifts, request, tenant, at, until, memories, left, hashes, remnants, value);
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
                restricted);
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
