package dev.memwarden.engine.recall;

/** Which memories make way when a context is over its budget. */
public enum Truncation {
    OLDEST_FIRST,
    LOWEST_IMPORTANCE
}
