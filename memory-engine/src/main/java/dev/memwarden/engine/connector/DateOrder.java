package dev.memwarden.engine.connector;

/** How to read a date such as 01/02/2026. */
public enum DateOrder {
    /** Not told: such a date is refused rather than guessed. */
    UNKNOWN,
    DAY_FIRST,
    MONTH_FIRST
}
