package dev.memwarden.engine.models;

/**
 * What decides a vector. Vectors can be compared only if all of it agrees.
 *
 * @param id names the weights
 * @param window the most word pieces in one inference
 * @param pooling {@code mean} or {@code cls}
 */
public record ModelInfo(String id, int dimension, int window, String pooling) {}
