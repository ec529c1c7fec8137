package dev.memwarden.app.hosts.setup;

import java.nio.file.Path;
import java.util.Objects;

/** A file of a host's set-up cannot be changed. The message names the file, so it is for the user and not for a log. */
public final class SetupException extends RuntimeException {
    private static final long serialVersionUID = 1;

    SetupException(Path file, String cause, Exception origin) {
        super("Cannot change " + file + ": " + cause + ". Put that right and try again.", origin);
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
