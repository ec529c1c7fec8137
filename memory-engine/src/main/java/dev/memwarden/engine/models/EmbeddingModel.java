package dev.memwarden.engine.models;

/** A loaded model that gives a text one vector. Thread-safe. */
interface EmbeddingModel {
    /** The length that MiniLM was trained on. Granite takes more, but a passage of this size is what a hit shows. */
    int WINDOW = 128;

    int MAX_PIECES = WINDOW - 2;

    ModelInfo info();

    /** The tokens of a text, stopping with the word that reaches the limit. */
    Tokens tokenize(String text, int limit);

    /** A vector of length 1. */
    float[] embed(int[] pieces);
}
