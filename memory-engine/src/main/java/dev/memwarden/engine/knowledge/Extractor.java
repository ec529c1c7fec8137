package dev.memwarden.engine.knowledge;

import java.time.Instant;
import java.util.List;

/**
 * Reads facts from one turn. It is called off the turn's path, with no lock held, and possibly from several threads.
 * If it throws, the turn stays in the queue and is tried again later.
 *
 * <pre>{@code
 * VaultOptions options = VaultOptions.defaults().withExtractor((text, saidAt) ->
 *         text.contains("I am vegan") ? List.of(Claim.of(Claim.SPEAKER, "diet", "vegan")) : List.of());
 * }</pre>
 */
@FunctionalInterface
public interface Extractor {
    /**
     * What the text states as true. Questions, hypotheticals and quoted speech state nothing. Only the first 200 claims are used.
     *
     * @param saidAt what relative dates such as "last week" are resolved against
     */
    List<Claim> extract(String text, Instant saidAt);
}
