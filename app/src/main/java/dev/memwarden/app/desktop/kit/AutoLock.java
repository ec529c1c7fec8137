package dev.memwarden.app.desktop.kit;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Decides when the user has been away long enough for the vault to lock. */
public final class AutoLock {
    /** The preference that holds the idle time in minutes; 0 is never. */
    public static final String MINUTES = "auto-lock.minutes";

    public static final int DEFAULT_MINUTES = 15;

    private final Preferences preferences;
    private final Clock clock;
    private Instant lastActivity;

    public AutoLock(Preferences preferences, Clock clock) {
        this.preferences = preferences;
        this.clock = clock;
        lastActivity = clock.instant();
    }

    public void noteActivity() {
        lastActivity = clock.instant();
    }

    public boolean isDue() {
        long minutes = (long) preferences.number(MINUTES, DEFAULT_MINUTES);
        return minutes > 0 && Duration.between(lastActivity, clock.instant()).toMinutes() >= minutes;
    }
}
