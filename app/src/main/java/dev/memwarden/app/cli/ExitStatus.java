package dev.memwarden.app.cli;

import dev.memwarden.engine.VaultException;

/** The exit statuses that scripts depend on. */
public final class ExitStatus {
    public static final int DONE = 0;
    public static final int PROBLEM_FOUND = 1;
    public static final int WRONG_USAGE = 2;
    public static final int INPUT_REFUSED = 3;
    public static final int CANNOT_UNLOCK = 4;
    public static final int DAMAGED_OR_OFFLINE = 5;

    private ExitStatus() {}

    public static int of(VaultException fault) {
        return switch (fault.reason()) {
            case WRONG_SECRET, NO_VAULT, NEWER_VERSION, NOT_ALLOWED -> CANNOT_UNLOCK;
            case BAD_INPUT, UNSAFE_LOCATION, NOT_FOUND, CONFLICT -> INPUT_REFUSED;
            case DAMAGED, OFFLINE, STORAGE, BUSY, CANCELLED -> DAMAGED_OR_OFFLINE;
        };
    }
}
