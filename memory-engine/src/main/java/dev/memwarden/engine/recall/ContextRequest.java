package dev.memwarden.engine.recall;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.VaultException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What to build a context for. A null leaves the value to the vault's settings.
 *
 * @param limit the most recalled memories; the stable ones do not count
 * @param stable what comes first, in this order, whatever the prompt
 * @param recentTurns the texts of the latest turns, oldest first, for a prompt with no topic of its own; if there are
 *     none, the session's stored turns are used
 */
public record ContextRequest(
        String prompt,
        @Nullable Integer limit,
        @Nullable Integer maxTokens,
        @Nullable Truncation truncation,
        List<Memory> stable,
        List<String> recentTurns) {
    public ContextRequest {
        Objects.requireNonNull(prompt);
        if (maxTokens != null && maxTokens < 1) {
            throw VaultException.badInput("The token budget must be at least 1, but was " + maxTokens + ".");
        }
        stable = List.copyOf(stable);
        recentTurns = List.copyOf(recentTurns);
    }

    public static ContextRequest of(String prompt) {
        return new ContextRequest(prompt, null, null, null, List.of(), List.of());
    }

    public ContextRequest withLimit(@Nullable Integer value) {
        return new ContextRequest(prompt, value, maxTokens, truncation, stable, recentTurns);
    }

    public ContextRequest withMaxTokens(@Nullable Integer value) {
        return new ContextRequest(prompt, limit, value, truncation, stable, recentTurns);
    }

    public ContextRequest withTruncation(@Nullable Truncation value) {
        return new ContextRequest(prompt, limit, maxTokens, value, stable, recentTurns);
    }

    public ContextRequest withStable(List<Memory> value) {
        return new ContextRequest(prompt, limit, maxTokens, truncation, value, recentTurns);
    }

    public ContextRequest withRecentTurns(List<String> value) {
        return new ContextRequest(prompt, limit, maxTokens, truncation, stable, value);
    }

    @Override
    public String toString() {
        return "ContextRequest[" + prompt.length() + " characters]";
    }
}
