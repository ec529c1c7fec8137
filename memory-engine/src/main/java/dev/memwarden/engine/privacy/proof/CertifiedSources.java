package dev.memwarden.engine.privacy.proof;

import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.sources.SourceStanding;
import dev.memwarden.engine.sources.Traces;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.text.Json;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The state of each outside source on a certificate. A find in its bytes overrules its reader and any declaration. */
final class CertifiedSources {
    private static final String SEARCHED = "file or database";

    private final Map<String, Report.Source> sources = new LinkedHashMap<>();
    private final Map<String, SourceStanding> duties = new HashMap<>();
    private final Map<String, Traces.Standing> traces = new HashMap<>();

    CertifiedSources(List<Report.Source> known, List<SourceStanding> owed, List<Traces.Standing> searched) {
        known.forEach(source -> sources.put(source.id(), source));
        for (SourceStanding standing : owed) {
            duties.put(standing.source(), standing);
            sources.putIfAbsent(
                    standing.source(),
                    new Report.Source(standing.source(), standing.format(), standing.records(), false));
        }
        for (Traces.Standing trace : searched) {
            traces.put(trace.source(), trace);
            sources.merge(
                    trace.source(),
                    new Report.Source(trace.source(), SEARCHED, trace.certain(), false),
                    (old, found) -> old.records() > 0
                            ? old
                            : new Report.Source(old.id(), old.kind(), found.records(), old.declaredClean()));
        }
        // One that could not be searched, and now can, has nothing left to say.
        sources.values()
                .removeIf(source ->
                        source.kind().equals(SEARCHED) && source.records() == 0 && !traces.containsKey(source.id()));
    }

    List<Report.Source> all() {
        return List.copyOf(sources.values());
    }

    long unclean() {
        return sources.values().stream()
                .filter(source -> !isClean(source) && !isOnlyUnreached(source))
                .count();
    }

    long unreached() {
        return sources.values().stream()
                .filter(source -> !isClean(source) && isOnlyUnreached(source))
                .count();
    }

    ArrayNode json() {
        ArrayNode json = Json.array();
        for (Report.Source source : sources.values()) {
            SourceStanding duty = duties.get(source.id());
            Traces.Standing trace = traces.get(source.id());
            ObjectNode one = json.addObject()
                    .put("id", source.id())
                    .put("kind", duty == null ? source.kind() : duty.format())
                    .put("records", source.records())
                    .put("cleaned", isClean(source))
                    .put("state", state(source));
            if (trace != null) {
                one.put(
                        "name",
                        PiiFinder.mask(
                                trace.file(), Set.of(PiiType.PERSON, PiiType.EMAIL_ADDRESS, PiiType.PHONE_NUMBER)));
            }
            (trace == null ? List.<String>of() : trace.places()).forEach(one.putArray("found")::add);
            (trace == null ? List.<String>of() : trace.obstacles()).forEach(one.putArray("notSearched")::add);
            (duty == null ? List.<String>of() : duty.outOfReach()).forEach(one.putArray("outOfReach")::add);
        }
        return json;
    }

    private boolean isClean(Report.Source source) {
        Traces.Standing trace = traces.get(source.id());
        return isChecked(source) || (source.declaredClean() && (trace == null || trace.certain() == 0));
    }

    private boolean isChecked(Report.Source source) {
        SourceStanding duty = duties.get(source.id());
        return !traces.containsKey(source.id()) && (duty == null ? source.kind().equals(SEARCHED) : duty.isSettled());
    }

    private boolean isOnlyUnreached(Report.Source source) {
        Traces.Standing trace = traces.get(source.id());
        return trace != null && trace.places().isEmpty() && source.records() == 0;
    }

    private String state(Report.Source source) {
        Traces.Standing trace = traces.get(source.id());
        if (isClean(source)) {
            return isChecked(source)
                    ? "Gone from it, as a new reading showed"
                    : "Declared clean by an officer; not checked";
        }
        if (trace == null) {
            return source.kind().equals(SourceRegistry.HOST)
                    ? "Not cleaned: a host keeps its own transcripts and sends prompts to its model provider"
                    : "Not cleaned";
        }
        String obstacles = String.join(" ", trace.obstacles()).replaceFirst("\\.$", "");
        if (trace.places().isEmpty()) {
            return (source.records() > 0 ? "Not known to be clean. " : "Not searched. ") + obstacles;
        }
        long more = trace.certain() + trace.possible() - trace.places().size();
        return "Not cleaned" + (source.declaredClean() ? ", though an officer declared it so" : "")
                + (trace.certain() > 0 ? ". The person is still in " : ". The person may still be in ")
                + String.join("; ", trace.places()) + (more > 0 ? "; and " + more + " more" : "")
                + (obstacles.isEmpty() ? "" : ". " + obstacles);
    }
}
