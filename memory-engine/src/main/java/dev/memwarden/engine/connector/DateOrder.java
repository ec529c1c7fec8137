package dev.memwarden.engine.connector;

/** How to read a date such as 01/02/2026. */
public enum DateOrder {
    /** Not told: such a date is refused rather than guessed. */
    UNKNOWN,
    DAY_FIRST,
    MONTH_FIRST;

    /** Why a date is refused while the order is unknown. */
    public static final String AMBIGUOUS = "The date can be read with the day or the month first. Choose the order"
            + " (--date-order day-first or month-first) and import again.";
}
