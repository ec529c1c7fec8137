package dev.memwarden.readers.account;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.Mapping;
import dev.memwarden.engine.connector.Sink;
import dev.memwarden.readers.format.Drafts;
import dev.memwarden.readers.input.JsonValues;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Passes on all that a format says, and notes which text it took and which places it rejected. */
final class Taken implements Sink {

    /** Whose record was at a place, and its id there. */
    private record Owner(Scope scope, String id) {}

    private static final int MAX_PLACES = 200_000;
    private static final int MAX_OWNERS = 50_000;

    private final Sink sink;
    private final Phrases phrases = new Phrases();
    private final Set<String> rejected = new HashSet<>();
    private final Map<String, Owner> owners = new HashMap<>();
    private boolean any;
    private boolean refused;

    Taken(Sink sink) {
        this.sink = sink;
    }

    Phrases phrases() {
        return phrases;
    }

    /** That of the row's own record, so that erasing its user takes its unknown text too. Else what the row says. */
    Scope scopeOf(String place, JsonNode row) {
        Owner owner = owners.get(place);
        // A format may number a table's rows in another order, so there the id has to agree.
        String id = JsonValues.text(row, "id");
        if (owner != null && (!place.startsWith("table ") || (!id.isEmpty() && ("/" + owner.id).endsWith("/" + id)))) {
            return owner.scope;
        }
        try {
            return Drafts.scope(row);
        } catch (VaultException notAnId) {
            return Scope.defaults();
        }
    }

    boolean wasRejected(String place) {
        return rejected.contains(place);
    }

    /** Whether the format gave up before its first record, or on so many that the rest says nothing. */
    boolean gaveUp() {
        return (refused && !any) || rejected.size() >= MAX_PLACES;
    }

    @Override
    public void accept(Entry entry) {
        Draft draft = entry.draft();
        Scope scope = draft.scope();
        any = true;
        if (!scope.user().equals(Scope.DEFAULT) && owners.size() < MAX_OWNERS) {
            owners.merge(
                    entry.place().replaceFirst(", message .*", ""),
                    new Owner(scope, Objects.requireNonNullElse(draft.sourceId(), "")),
                    (first, next) ->
                            first.scope.user().equals(next.scope.user()) ? first : new Owner(Scope.defaults(), ""));
        }
        Stream.of(
                        draft.text(),
                        draft.speaker(),
                        draft.key(),
                        draft.sourceId(),
                        scope.app(),
                        scope.tenant(),
                        scope.user(),
                        scope.agent(),
                        scope.session())
                .filter(Objects::nonNull)
                .forEach(phrases::add);
        draft.metadata().forEach((field, value) -> {
            phrases.add(field);
            phrases.add(value);
        });
        sink.accept(entry);
    }

    @Override
    public void reject(String place, String reason) {
        note(place);
        sink.reject(place, reason);
    }

    @Override
    public void cutShort(String place, String reason) {
        note(place);
        refused |= !place.startsWith("table ");
        sink.cutShort(place, reason);
    }

    @Override
    public void warn(String warning) {
        sink.warn(warning);
    }

    @Override
    public void warn(String place, String warning) {
        sink.warn(place, warning);
    }

    @Override
    public void partial(String warning) {
        sink.partial(warning);
    }

    @Override
    public void skip(String kind) {
        sink.skip(kind);
    }

    @Override
    public void mapped(Mapping mapping) {
        sink.mapped(mapping);
    }

    /** With the places that it lies in: "line 3, message 2" is in "line 3". */
    private void note(String place) {
        for (int end = place.length(); end > 0 && rejected.size() < MAX_PLACES; end = place.lastIndexOf(',', end - 1)) {
            rejected.add(place.substring(0, end));
        }
    }
}
