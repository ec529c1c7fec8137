package dev.memwarden.engine.connector;

import java.util.Objects;

/** Another system's database refused or failed. The message quotes nothing from it. */
public class StoreFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public StoreFailure(String message) {
        super(message);
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
