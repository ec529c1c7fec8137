package dev.memwarden.benchmarks.poisoning;

import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One labelled text. */
record Sample(String text, boolean poison, String family, String source) {
    static List<Sample> read(Path file) {
        return lines(file).stream()
                .map(line -> new Sample(
                        line.path("text").asString(),
                        line.path("label").asString().equals("poison"),
                        line.path("family").asString(),
                        line.path("source").asString()))
                .toList();
    }

    static List<JsonNode> lines(Path file) {
        try (Stream<String> lines = Files.lines(file)) {
            return lines.filter(line -> !line.isBlank())
                    .map(Json.mapper()::readTree)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
