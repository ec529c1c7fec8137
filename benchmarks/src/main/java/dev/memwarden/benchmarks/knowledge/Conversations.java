package dev.memwarden.benchmarks.knowledge;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Reads the recall data: conversations, and questions with the turns that answer them. */
final class Conversations {
    record Turn(String id, String user, String session, Instant saidAt, String speaker, String text) {
        Draft draft() {
            return Draft.turn("user", text)
                    .withScope(Scope.ofUser(user).withSession(session))
                    .withSourceId(id)
                    .withSpeaker(speaker)
                    .withCreatedAt(saidAt);
        }
    }

    record Question(String query, String user, Set<String> evidence) {}

    private Conversations() {}

    static List<Turn> turns(Path folder) throws IOException {
        return read(
                folder.resolve("turns.jsonl"),
                line -> new Turn(
                        line.path("id").asString(),
                        line.path("user_id").asString(),
                        line.path("session_id").asString(),
                        Instant.parse(line.path("timestamp").asString()),
                        line.path("name").asString(),
                        line.path("content").asString()));
    }

    static List<Question> questions(Path folder) throws IOException {
        return read(
                folder.resolve("questions.jsonl"),
                line -> new Question(
                        line.path("query").asString(),
                        line.path("user").asString(),
                        Set.copyOf(line.path("evidence")
                                .valueStream()
                                .map(JsonNode::asString)
                                .toList())));
    }

    private static <T> List<T> read(Path file, Function<JsonNode, T> reader) throws IOException {
        return Files.readAllLines(file).stream()
                .filter(line -> !line.isBlank())
                .map(line -> reader.apply(Json.mapper().readTree(line)))
                .toList();
    }
}
