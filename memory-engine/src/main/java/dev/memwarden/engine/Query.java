package dev.memwarden.engine;

import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What to recall. Any text is safe, including none.
 *
 * @param tier null for every tier but working memory
 * @param kind null for every kind
 * @param asOf the date at which facts must have held; null for now
 * @param includeArchived whether cold memories are searched too
 */
public record Query(
        String text,
        int limit,
        @Nullable Tier tier,
        @Nullable String kind,
        @Nullable Instant asOf,
        boolean includeArchived) {
    private static final int MAX_LIMIT = 1000;

    public Query {
        Objects.requireNonNull(text);
        if (limit < 1 || limit > MAX_LIMIT) {
            throw VaultException.badInput("The limit must be from 1 to " + MAX_LIMIT + ", but was " + limit + ".");
        }
    }

    /** The ten best hits. */
    public static Query of(String text) {
        return new Query(text, 10, null, null, null, false);
    }

    public Query withLimit(int value) {
        return new Query(text, value, tier, kind, asOf, includeArchived);
    }

    public Query withTier(@Nullable Tier value) {
        return new Query(text, limit, value, kind, asOf, includeArchived);
    }

    public Query withKind(@Nullable String value) {
        return new Query(text, limit, tier, value, asOf, includeArchived);
    }

    public Query withAsOf(@Nullable Instant value) {
        return new Query(text, limit, tier, kind, value, includeArchived);
    }

    public Query withArchived(boolean value) {
        return new Query(text, limit, tier, kind, asOf, value);
    }
}
