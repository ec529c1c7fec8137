package dev.memwarden.engine.store;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Says what SQLite's result codes mean for the user. */
public final class SqlFaults {
    private static final int PERMISSION = 3;
    private static final int BUSY = 5;
    private static final int LOCKED = 6;
    private static final int NO_MEMORY = 7;
    private static final int READ_ONLY = 8;
    private static final int IO_ERROR = 10;
    private static final int CORRUPT = 11;
    private static final int FULL = 13;
    private static final int CANNOT_OPEN = 14;
    private static final int NOT_A_DATABASE = 26;

    private SqlFaults() {}

    static VaultException translate(SQLException cause) {
        return switch (cause.getErrorCode() & 0xFF) {
            case BUSY, LOCKED -> busy(cause);
            case CORRUPT, NOT_A_DATABASE -> damaged(cause);
            case FULL -> storage("The disk that holds the vault is full. Free some space and try again.", cause);
            case READ_ONLY, PERMISSION, CANNOT_OPEN ->
                storage("The vault's files cannot be written. Check the folder's permissions and its disk.", cause);
            case IO_ERROR -> storage("The disk that holds the vault failed to read or write. It may be full.", cause);
            case NO_MEMORY -> storage("There is not enough memory for this. Close other programs and retry.", cause);
            default -> storage("The vault's database refused an operation. Run \"memwarden verify\".", cause);
        };
    }

    public static VaultException damaged(@Nullable Throwable cause) {
        return new VaultException(
                Reason.DAMAGED,
                "The vault's database is damaged. Restore a backup, or salvage it with \"memwarden repair\".",
                cause);
    }

    static VaultException busy(@Nullable Throwable cause) {
        return new VaultException(
                Reason.BUSY, "Another program has kept the vault busy for too long. Try again when it is done.", cause);
    }

    private static VaultException storage(String message, SQLException cause) {
        return new VaultException(Reason.STORAGE, message, cause);
    }
}
