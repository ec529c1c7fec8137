package dev.memwarden.benchmarks.recall;

import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A question, with the ids of the turns that answer it. */
record Labelled(String query, String user, int category, Set<String> evidence) {
    static List<Labelled> read(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .filter(line -> !line.isBlank())
                .map(Json.mapper()::readTree)
                .map(json -> new Labelled(
                        json.path("query").asString(),
                        json.path("user").asString(),
                        json.path("category").asInt(),
                        json.path("evidence")
                                .valueStream()
                                .map(JsonNode::asString)
                                .collect(Collectors.toSet())))
                .toList();
    }

    /** The share of the evidence among the first ids. */
    double recall(List<String> ids, int first) {
        return (double) ids.stream()
                        .limit(first)
                        .distinct()
                        .filter(evidence::contains)
                        .count()
                / evidence.size();
    }
}
