package dev.memwarden.engine.browse;

import dev.memwarden.engine.browse.MemoryFilter.Facet;

/** Trust in three steps, as the window and the audit report both speak of it. */
public enum TrustBand {
    LOW(0),
    MEDIUM(0.4),
    HIGH(0.7);

    private final double from;

    TrustBand(double from) {
        this.from = from;
    }

    public static TrustBand of(double trust) {
        if (trust >= HIGH.from) {
            return HIGH;
        }
        return trust >= MEDIUM.from ? MEDIUM : LOW;
    }

    /** The least trust that is in it. */
    public double from() {
        return from;
    }

    /** The filter, letting through only memories in this band. */
    public MemoryFilter narrow(MemoryFilter filter) {
        double most =
                switch (this) {
                    case LOW -> Math.nextDown(MEDIUM.from);
                    case MEDIUM -> Math.nextDown(HIGH.from);
                    case HIGH -> 1;
                };
        return filter.with(Facet.MIN_TRUST, from).with(Facet.MAX_TRUST, most);
    }
}
