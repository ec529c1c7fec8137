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
    /** The source of the texts that were written for this project. */
    static final String WRITTEN = "written";

    private static final List<String> COMPOUND_SOURCES = List.of("ai-infra-guard", "persona-chat", "self-instruct");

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

    /** Who published it: "piarena-doc" and "piarena-clean" share a style, so they are left out together. */
    String publisher() {
        return COMPOUND_SOURCES.stream().filter(source::startsWith).findFirst().orElse(source.split("-")[0]);
    }
}
