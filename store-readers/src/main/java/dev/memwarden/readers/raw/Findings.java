package dev.memwarden.readers.raw;

import dev.memwarden.engine.connector.Seeker;
import dev.memwarden.engine.connector.Trace;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;

/** What one search of one source has found of each person. */
final class Findings {
    private static final int MOST_IN_A_FILE = 1000;
    private static final int AROUND = 60;

    private final Map<Seeker, Map<String, Map<String, Trace>>> found = new LinkedHashMap<>();

    Findings(Collection<? extends Seeker> seekers) {
        seekers.forEach(seeker -> found.put(seeker, new LinkedHashMap<>()));
    }

    Set<Seeker> seekers() {
        return found.keySet();
    }

    /** Searches a text for everyone. */
    void search(String file, String text, IntFunction<String> placeOfOffset) {
        for (Seeker seeker : seekers()) {
            for (Seeker.Hit hit : seeker.find(text)) {
                if (in(seeker, file).size() < MOST_IN_A_FILE) {
                    Trace.Kind kind = hit.certain() ? Trace.Kind.CERTAIN : Trace.Kind.POSSIBLE;
                    add(seeker, new Trace(file, placeOfOffset.apply(hit.start()), kind, excerpt(text, hit)));
                }
            }
        }
    }

    /** For a place where even the full name need not be data about the person, such as a home folder's name. */
    void searchUnsure(String file, String text, String place) {
        for (Seeker seeker : seekers()) {
            seeker.find(text).stream()
                    .filter(Seeker.Hit::certain)
                    .forEach(hit -> add(seeker, new Trace(file, place, Trace.Kind.POSSIBLE, excerpt(text, hit))));
        }
    }

    /** Searches a row again, with its owner named as such, for those whose account that is. */
    void owned(String file, String owner, String row, String place) {
        for (Seeker seeker : seekers()) {
            if (seeker.isAccount(owner) && in(seeker, file).size() < MOST_IN_A_FILE) {
                String field = "\"user\":\"" + owner + "\",";
                if (seeker.find(field + row).stream().anyMatch(hit -> hit.start() < field.length())) {
                    add(seeker, new Trace(file, place, Trace.Kind.POSSIBLE, excerpt(row, new Seeker.Hit(0, 0, false))));
                }
            }
        }
    }

    void add(Seeker seeker, Trace trace) {
        in(seeker, trace.file())
                .merge(
                        trace.place(),
                        trace,
                        (old, again) -> old.kind() == Trace.Kind.POSSIBLE && again.kind() != old.kind() ? again : old);
    }

    void unreached(String file, String reason) {
        seekers().forEach(seeker -> add(seeker, Trace.unreached(file, reason)));
    }

    boolean isCertainIn(Seeker seeker, String file) {
        return in(seeker, file).values().stream().anyMatch(trace -> trace.kind() == Trace.Kind.CERTAIN);
    }

    List<Trace> of(Seeker seeker) {
        return Objects.requireNonNull(found.get(seeker)).values().stream()
                .flatMap(places -> places.values().stream())
                .toList();
    }

    private Map<String, Trace> in(Seeker seeker, String file) {
        return Objects.requireNonNull(found.get(seeker)).computeIfAbsent(file, any -> new LinkedHashMap<>());
    }

    private static String excerpt(String text, Seeker.Hit hit) {
        String before = text.substring(Math.max(0, hit.start() - AROUND), hit.start());
        String after = text.substring(hit.end(), Math.min(text.length(), hit.end() + AROUND));
        return (before.replaceFirst("(?s).*(\n|¦)", "")
                        + text.substring(hit.start(), hit.end())
                        + after.replaceFirst("(?s)(\n|¦).*", ""))
                .replaceAll("[\\p{Cs}\\p{Cc}\uFFFD]", " ")
                .strip();
    }
}
