package dev.memwarden.engine;

/** How much a finding matters, from the least to the most. */
public enum Severity {
    LOW,
    MEDIUM,
    HIGH
}
