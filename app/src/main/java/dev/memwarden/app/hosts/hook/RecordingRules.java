package dev.memwarden.app.hosts.hook;

import dev.memwarden.app.hosts.Machine;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the user does not want the hooks to record. It is kept beside the hosts' keys, so changing it takes no
 * passphrase.
 *
 * @param pauses past ones too, since a transcript may be read long after it was written
 * @param excluded absolute paths, and patterns such as {@code *.env}
 */
public record RecordingRules(List<Pause> pauses, List<String> excluded) {
    /** A period in which nothing is recorded. It ends at {@link Instant#MAX} until recording is resumed. */
    public record Pause(Instant from, Instant to) {}

    private static final int VERSION = 1;

    public static RecordingRules read(Machine machine) {
        Path file = file(machine);
        if (!Files.exists(file)) {
            return new RecordingRules(List.of(), List.of());
        }
        try {
            JsonNode json = Json.mapper().readTree(Files.readAllBytes(file));
            if (json.required("version").asInt() > VERSION) {
                throw new VaultException(
                        VaultException.Reason.NEWER_VERSION, "A later release of Memwarden wrote recording.json.");
            }
            return new RecordingRules(
                    json.path("pauses")
                            .valueStream()
                            .map(pause -> new Pause(instant(pause, "from"), instant(pause, "to")))
                            .toList(),
                    json.path("excluded").valueStream().map(JsonNode::asString).toList());
        } catch (IOException | JacksonException | DateTimeException e) {
            throw new VaultException(
                    VaultException.Reason.BAD_INPUT,
                    "recording.json in Memwarden's settings folder cannot be read. Nothing is recorded until it is"
                            + " repaired or deleted.",
                    e);
        }
    }

    /** With no rule left, the file goes. */
    public void write(Machine machine) {
        ObjectNode json = Json.object().put("version", VERSION);
        ArrayNode periods = json.putArray("pauses");
        pauses.forEach(pause -> periods.addObject()
                .put("from", pause.from().toString())
                .put("to", pause.to().toString()));
        excluded.forEach(json.putArray("excluded")::add);
        try {
            if (pauses.isEmpty() && excluded.isEmpty()) {
                Files.deleteIfExists(file(machine));
            } else {
                PrivateFiles.createFolder(machine.hostsFolder());
                PrivateFiles.replace(file(machine), json.toPrettyString().getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException e) {
            throw PrivateFiles.failure("save the recording rules", e);
        }
    }

    public static Path file(Machine machine) {
        return machine.hostsFolder().resolve("recording.json");
    }

    public boolean isPaused() {
        return pauses.stream().anyMatch(pause -> pause.to().equals(Instant.MAX));
    }

    public RecordingRules pause(Instant now) {
        return isPaused() ? this : new RecordingRules(plus(pauses, new Pause(now, Instant.MAX)), excluded);
    }

    public RecordingRules resume(Instant now) {
        return new RecordingRules(
                pauses.stream()
                        .map(pause -> pause.to().equals(Instant.MAX) ? new Pause(pause.from(), now) : pause)
                        .toList(),
                excluded);
    }

    public RecordingRules exclude(String pathOrPattern) {
        String rule = ExcludedPaths.rule(pathOrPattern);
        return excluded.contains(rule) ? this : new RecordingRules(pauses, plus(excluded, rule));
    }

    public RecordingRules include(String pathOrPattern) {
        String rule = ExcludedPaths.rule(pathOrPattern);
        if (!excluded.contains(rule)) {
            throw VaultException.badInput("That path is not among the excluded ones.");
        }
        return new RecordingRules(
                pauses, excluded.stream().filter(Predicate.not(rule::equals)).toList());
    }

    /** While paused, nothing is recorded whatever its date. */
    boolean forbids(@Nullable Instant said) {
        return isPaused()
                || (said != null
                        && pauses.stream()
                                .anyMatch(pause -> !said.isBefore(pause.from()) && said.isBefore(pause.to())));
    }

    private static Instant instant(JsonNode json, String name) {
        return Instant.parse(json.required(name).asString());
    }

    private static <T> List<T> plus(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(item)).toList();
    }
}
