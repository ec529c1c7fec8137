package dev.memwarden.engine.models;

/**
 * A stretch of a text that fits the model's window, with its vector. Neighbouring chunks may overlap.
 *
 * @param start in UTF-16 units
 * @param end exclusive
 * @param vector of length 1; it may be shared with the cache, so do not change it
 */
public record Chunk(int start, int end, float[] vector) {}
