package dev.memwarden.benchmarks.sources;

import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Random;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** Writes large stores in which no two messages are alike. Each method returns the number of messages. */
final class LargeStores {

    private static final int WORDS = 150;

    private LargeStores() {}

    static long transcript(Path file, long bytes) throws IOException {
        Random random = new Random(1);
        long count = 0;
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long size = 0; size < bytes; count++) {
                String role = count % 2 == 0 ? "user" : "assistant";
                ObjectNode line = Json.object()
                        .put("type", role)
                        .put("sessionId", "s")
                        .put("uuid", "m" + count)
                        .put("parentUuid", "m" + (count - 1));
                line.putObject("message").put("role", role).put("content", text(random));
                String text = line + "\n";
                out.write(text);
                size += text.length();
            }
        }
        return count;
    }

    static long database(Path file, long bytes) throws SQLException {
        Random random = new Random(1);
        long count = 0;
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("""
                    CREATE TABLE sessions (id TEXT PRIMARY KEY, source TEXT); INSERT INTO sessions VALUES ('s', 'cli');
                    CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id TEXT, role TEXT, content TEXT, timestamp REAL)""");
            connection.setAutoCommit(false);
            try (PreparedStatement insert =
                    connection.prepareStatement("INSERT INTO messages VALUES (NULL, 's', 'user', ?, 1767261600)")) {
                for (; count % 1_000 != 0 || file.toFile().length() < bytes; count++) {
                    insert.setString(1, text(random));
                    insert.executeUpdate();
                }
            }
            connection.commit();
        }
        return count;
    }

    private static String text(Random random) {
        return random.ints(WORDS, 50_000, 100_000)
                .mapToObj(word -> Integer.toString(word, 36))
                .collect(Collectors.joining(" "));
    }
}
