package dev.memwarden.engine.connector;

import dev.memwarden.engine.Progress;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/**
 * What to search a location for.
 *
 * @param halves the parts of all imports that are a {@linkplain StoreFormat.Half half} of a store
 * @param tablesLeftOut those that another import of the same server searches
 */
public record Search(
        Collection<? extends Seeker> seekers,
        List<KnownPart> halves,
        Predicate<String> tablesLeftOut,
        Progress progress) {}
