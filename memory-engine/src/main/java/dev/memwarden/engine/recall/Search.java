package dev.memwarden.engine.recall;

import dev.memwarden.engine.Query;
import dev.memwarden.engine.index.Terms;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.models.Vectors;
import dev.memwarden.engine.text.Folding;
import dev.memwarden.engine.text.Texts;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One query while it is being answered. */
final class Search {
    final Caller.Agent agent;
    final Query query;
    final String text;
    final String phrase;
    final double[] weights;

    /** Whether relevant hits come before all others, whatever their scores: for callers that pass on only those. */
    final boolean relevantFirst;

    /** The rows of the hits, by id. */
    final Map<String, Long> rowsRead = new HashMap<>();

    /** Whether the cross-encoder has the last word. */
    final boolean reranks;

    /** What was asked just before a hit, by the hit's id, for the cross-encoder. */
    final Map<String, String> questionsBefore = new HashMap<>();

    private final CompletableFuture<Optional<float[]>> vector;

    Search(
            Caller.Agent agent,
            Query query,
            double[] weights,
            boolean relevantFirst,
            boolean mayRerank,
            Function<String, CompletableFuture<Optional<float[]>>> embedding) {
        this.agent = agent;
        this.query = query;
        this.weights = weights;
        this.relevantFirst = relevantFirst;
        text = shortened(query.text());
        reranks = mayRerank && Reranking.suits(text);
        phrase = Folding.fold(text).strip();
        vector = Terms.of(text).isEmpty() ? CompletableFuture.completedFuture(Optional.empty()) : embedding.apply(text);
    }

    /** Empty if the query has no words, or the model cannot be used. */
    Optional<float[]> vector() {
        return vector.join();
    }

    @Nullable
    Long sketch() {
        return vector().map(values -> Vectors.signs(values)[0]).orElse(null);
    }

    /** Whether a candidate must wait behind the relevant ones. */
    boolean putsOff(Candidate candidate) {
        return relevantFirst && !candidate.relevant;
    }

    /** A long prompt tends to put its question first or last, around what was pasted. */
    private static String shortened(String text) {
        int half = Question.MAX_LENGTH / 16;
        return text.length() <= Question.MAX_LENGTH
                ? text
                : Texts.head(text, half) + "\n" + text.substring(text.length() - half);
    }
}
