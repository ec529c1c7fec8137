package dev.memwarden.benchmarks.privacy;

import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiSpan;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** What the finder found in a text, beside its labels of the kinds that the finder knows. */
record LabelledText(String language, List<PiiSpan> found, List<PiiSpan> labels) {
    private static final Set<String> TYPES =
            Arrays.stream(PiiType.values()).map(PiiType::name).collect(Collectors.toSet());

    static List<LabelledText> readAndFind(Path data) throws IOException {
        return Files.readAllLines(data).parallelStream()
                .map(Json.mapper()::readTree)
                .map(record -> new LabelledText(
                        record.path("lang").asString("en"),
                        PiiFinder.find(record.path("text").asString()),
                        labels(record)))
                .toList();
    }

    private static List<PiiSpan> labels(JsonNode record) {
        return record.path("spans")
                .valueStream()
                .filter(span -> TYPES.contains(span.path("type").asString()))
                .map(span -> new PiiSpan(
                        span.path("start").asInt(),
                        span.path("end").asInt(),
                        PiiType.valueOf(span.path("type").asString())))
                .toList();
    }
}
