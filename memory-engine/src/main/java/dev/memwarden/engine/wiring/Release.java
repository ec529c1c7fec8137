package dev.memwarden.engine.wiring;

import java.util.Objects;

/** Which release of the engine this is. */
public final class Release {
    private Release() {}

    /** From the jar's manifest; "development" when run from loose classes. */
    public static String version() {
        return Objects.requireNonNullElse(Release.class.getPackage().getImplementationVersion(), "development");
    }
}
