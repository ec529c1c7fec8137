package dev.memwarden.engine.privacy.disclosure;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.search.SearchResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every match of one person, with what is proposed for it and what has been ruled so far.
 *
 * @param request the case that the rulings are saved with; null if they are not saved
 * @param sources by id, what each inferred memory was made from
 */
public record DisclosureReview(
        SearchResult found, @Nullable Request request, List<Entry> entries, Map<String, List<String>> sources) {
    public long count(Ruling.Action action) {
        return entries.stream().filter(entry -> entry.action() == action).count();
    }

    /** How many items lose something that no officer has looked at. */
    public long unreviewed() {
        return entries.stream().filter(Entry::needsReview).count();
    }

    DisclosureReview ruling(Map<String, Ruling> rulings) {
        if (!entries.stream().map(Entry::id).collect(Collectors.toSet()).containsAll(rulings.keySet())) {
            throw VaultException.badInput("A memory that was named is not among the person's matches.");
        }
        Map<String, Entry> ruled = new LinkedHashMap<>();
        for (Entry entry : entries) {
            Ruling ruling = rulings.get(entry.id());
            ruled.put(entry.id(), (ruling == null ? entry : entry.ruled(ruling)).withSourceWithheld(false));
        }
        // An inference can be made from another, so this goes on until nothing more is held back.
        List<Entry> more;
        do {
            more = ruled.values().stream()
                    .filter(entry -> !entry.sourceWithheld() && givesAway(entry, ruled))
                    .toList();
            more.forEach(entry -> ruled.put(entry.id(), entry.withSourceWithheld(true)));
        } while (!more.isEmpty());
        return new DisclosureReview(found, request, List.copyOf(ruled.values()), sources);
    }

    private boolean givesAway(Entry inferred, Map<String, Entry> all) {
        List<Entry> from = sources.getOrDefault(inferred.id(), List.of()).stream()
                .flatMap(id -> Stream.ofNullable(all.get(id)))
                .toList();
        return !from.isEmpty()
                && (from.stream().noneMatch(Entry::isGiven) || from.stream().anyMatch(Entry::hidesMoreThanItsCuts));
    }
}
