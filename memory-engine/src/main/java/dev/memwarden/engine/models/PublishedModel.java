package dev.memwarden.engine.models;

import java.util.List;
import java.util.Map;

/** The manifest of the models that the build takes from their publishers. */
public enum PublishedModel {
    GRANITE(
            "ibm-granite/granite-embedding-97m-multilingual-r2",
            "d0638e6c9b1f30388df3fd3187951b547c422883",
            "Recall across languages, screening for injections, and finding names",
            "New vaults recall well in English only, and injections and personal data are found by rules alone, which"
                    + " miss many",
            "f3ea88b230492811046145513710e76b4cc8c2ad49e8708da0e7247e548903be",
            "4f2842d568e2724370aec203652a42ac783c7937f8347a1a2cc7506d71f1582f",
            List.of("encoder-1", "encoder-2", "encoder-3", "encoder-4"),
            Map.of("tokens.table", "embeddings.tok_embeddings.weight")),
    RERANKER(
            "cross-encoder/ms-marco-MiniLM-L6-v2",
            "233902d25c440f23af6f7d6e94d2946bac0bee0a",
            "Re-ranking the best results of a recall",
            "Recall puts the best answer first less often",
            "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
            "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
            List.of("reranker"),
            Map.of(
                    "tokens.table", "bert.embeddings.word_embeddings.weight",
                    "positions.table", "bert.embeddings.position_embeddings.weight",
                    "segments.table", "bert.embeddings.token_type_embeddings.weight"));

    static final String WEIGHTS = "model.safetensors";
    static final String TOKENIZER = "tokenizer.json";

    private final String repository;
    private final String revision;
    private final String job;
    private final String weakerWithout;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Map<String, String> files;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> graphs;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Map<String, String> tables;

    PublishedModel(
            String repository,
            String revision,
            String job,
            String weakerWithout,
            String weightsSha256,
            String tokenizerSha256,
            List<String> graphs,
            Map<String, String> tables) {
        this.repository = repository;
        this.revision = revision;
        this.job = job;
        this.weakerWithout = weakerWithout;
        this.files = Map.of(WEIGHTS, weightsSha256, TOKENIZER, tokenizerSha256);
        this.graphs = graphs;
        this.tables = tables;
    }

    /** The publisher's name for it. */
    public String title() {
        return repository.substring(repository.indexOf('/') + 1);
    }

    /** Its repository on Hugging Face. */
    public String repository() {
        return repository;
    }

    public String revision() {
        return revision;
    }

    public String job() {
        return job;
    }

    /** A sentence without its full stop. */
    public String weakerWithout() {
        return weakerWithout;
    }

    /** The SHA-256 of each of the publisher's files that is needed, by name. */
    public Map<String, String> files() {
        return files;
    }

    public String weightsSha256() {
        return files.getOrDefault(WEIGHTS, "");
    }

    List<String> graphs() {
        return graphs;
    }

    /** The publisher's tensor for each table's file. */
    Map<String, String> tables() {
        return tables;
    }
}
