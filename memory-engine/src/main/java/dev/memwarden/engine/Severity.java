package dev.memwarden.engine;

/** How much a finding matters. */
public enum Severity {
    LOW,
    MEDIUM,
    HIGH
}
