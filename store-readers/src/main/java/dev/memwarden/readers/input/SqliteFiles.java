package dev.memwarden.readers.input;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.Scratch;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteLimits;

/** Opens other systems' SQLite files, whose schemas are not trusted. */
public final class SqliteFiles {
    public static final String MAGIC = "SQLite format 3\0";

    private static final int ATTEMPTS = 5;
    private static final int HEADER_BYTES = 100;
    private static final int PAGE_SIZE_AT = 16;
    private static final int PAGE_COUNT_AT = 28;
    private static final List<String> LOGS = List.of("-wal", "-journal");

    private SqliteFiles() {}

    /** Reads a private copy, with its log: even a read-only connection would touch the files of a live WAL. */
    public static ForeignDatabase copyOf(Input input, Scratch scratch) {
        try {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                String before = stamp(input);
                Path copy = input.copyTo(scratch.next());
                boolean journal = copyLogs(input, copy);
                // A log that only grew is still consistent. A checkpoint in between changes the database file.
                if (before.equals(stamp(input))) {
                    padIfCutShort(copy);
                    // Rolling back a journal needs to write.
                    ForeignDatabase database = openCopy(copy, journal ? "rw" : "ro");
                    // Except on Windows an open file needs no name, and then not even a kill leaves the copy behind.
                    scratch.close();
                    return database;
                }
            }
        } catch (IOException e) {
            throw Input.unreadable(e);
        }
        throw VaultException.badInput("The database kept changing while it was read. Try again in a quieter moment.");
    }

    /** Opens the file itself, so that deleted content is overwritten. */
    public static ForeignDatabase forErasing(Path file) {
        try {
            // Triggers keep the full-text indexes up to date, and this SQLite lets them do so only in a trusted schema.
            Connection connection = connect(
                    file,
                    "rw",
                    "trusted_schema = ON",
                    "busy_timeout = 5000",
                    "secure_delete = ON",
                    "temp_store = MEMORY");
            if (!NewerSyntax.strangeIndexes(connection).isEmpty()) {
                connection.close();
                throw new ForeignDatabase.Failure(
                        "One of its indexes needs a newer SQLite, and a change would leave it damaged. Delete the records on the work list with the program that keeps them, and then run VACUUM.");
            }
            return new ForeignDatabase(connection, false);
        } catch (SQLException e) {
            throw new ForeignDatabase.Failure(e);
        }
    }

    private static boolean copyLogs(Input input, Path copy) throws IOException {
        for (String log : LOGS) {
            Optional<Input> beside = input.sibling(input.name() + log);
            try {
                if (beside.isPresent()) {
                    beside.get().copyTo(Path.of(copy + log));
                }
            } catch (FileNotFoundException e) {
                // Fine if its owner has just folded it into the database, which the stamp then shows.
                if (input.sibling(input.name() + log).isPresent()) {
                    throw e;
                }
            }
        }
        return Files.exists(Path.of(copy + "-journal"));
    }

    /** SQLite refuses a file that is shorter than its header says. With blank pages, only what lay on them is lost. */
    private static void padIfCutShort(Path copy) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(copy.toFile(), "rw")) {
            if (file.length() >= HEADER_BYTES) {
                file.seek(PAGE_SIZE_AT);
                int pageSize = file.readUnsignedShort();
                file.seek(PAGE_COUNT_AT);
                long stated = Integer.toUnsignedLong(file.readInt()) * (pageSize == 1 ? 1 << 16 : pageSize);
                if (stated > file.length() && stated <= Limits.expansionOf(file.length())) {
                    file.setLength(stated);
                }
            }
        }
    }

    private static String stamp(Input input) throws IOException {
        Optional<Path> file = input.file();
        return file.isEmpty() ? "" : Files.size(file.get()) + " " + Files.getLastModifiedTime(file.get());
    }

    private static ForeignDatabase openCopy(Path copy, String mode) {
        String[] pragmas = {"trusted_schema = OFF", "query_only = ON", "cell_size_check = ON"};
        try {
            Connection connection = connect(copy, mode, pragmas);
            List<String> strange = NewerSyntax.strangeIndexes(connection);
            if (!strange.isEmpty()) {
                connection.close();
                try (Connection writer = connect(copy, "rw", "trusted_schema = OFF")) {
                    NewerSyntax.forget(writer, strange);
                }
                connection = connect(copy, mode, pragmas);
            }
            return new ForeignDatabase(connection, false);
        } catch (SQLException e) {
            throw new ForeignDatabase.Failure(e);
        }
    }

    private static Connection connect(Path file, String mode, String... pragmas) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("open_mode", mode.equals("ro") ? "1" : "2");
        Connection connection = NewerSyntax.open(file, settings);
        try (Statement statement = connection.createStatement()) {
            ((SQLiteConnection) connection).setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, 2 * Limits.RECORD_CHARS);
            for (String pragma : pragmas) {
                statement.execute("PRAGMA " + pragma);
            }
            NewerSyntax.addFunctions(connection);
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        return connection;
    }
}
