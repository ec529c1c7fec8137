package dev.memwarden.engine.langchain4j;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.ContentMetadata;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.rag.query.Query;
import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Retrieves the memories that are relevant to a query. Each carries its id, kind, origin, trust and time.
 *
 * <pre>{@code
 * AiServices.builder(Assistant.class).contentRetriever(new VaultContentRetriever(provider, 3));
 * }</pre>
 */
public final class VaultContentRetriever implements ContentRetriever {
    private final Function<Query, MemoryProvider> providers;
    private final int limit;

    /** For one scope. {@code limit} is the most memories that a query gets, from 1 to 1,000. */
    public VaultContentRetriever(MemoryProvider provider, int limit) {
        this(query -> provider, limit);
    }

    /** For a service with many users, who are told apart by {@code query.metadata().chatMemoryId()}. */
    public VaultContentRetriever(Function<Query, MemoryProvider> providers, int limit) {
        this.providers = providers;
        this.limit = limit;
    }

    @Override
    public List<Content> retrieve(Query query) {
        return providers
                .apply(query)
                .recall(dev.memwarden.engine.Query.of(query.text()).withLimit(limit))
                .stream()
                .filter(Hit::fitsAPrompt)
                .map(VaultContentRetriever::content)
                .toList();
    }

    private static Content content(Hit hit) {
        Memory memory = hit.memory();
        Metadata metadata = new Metadata()
                .put("id", memory.id())
                .put("kind", memory.kind())
                .put("origin", Texts.word(memory.origin()))
                .put("trust", memory.trust())
                .put("time", memory.time().toString());
        return Content.from(TextSegment.from(hit.passage(), metadata), Map.of(ContentMetadata.SCORE, hit.score()));
    }
}
