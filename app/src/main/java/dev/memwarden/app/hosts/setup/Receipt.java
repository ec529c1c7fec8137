package dev.memwarden.app.hosts.setup;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What connecting a host did on this machine, so that it can be undone.
 *
 * @param keyId the host's key slot in the vault
 * @param files the files edited, in the order of {@link Host#edits}
 * @param folders the folders that had to be created, deepest first
 */
record Receipt(String keyId, Launch launch, List<Path> files, List<Path> folders) {
    private static final int VERSION = 1;

    static Optional<Receipt> read(Path file) {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try {
            JsonNode json = Json.mapper().readTree(Files.readAllBytes(file));
            if (json.required("version").asInt() > VERSION) {
                throw new VaultException(
                        VaultException.Reason.NEWER_VERSION, "A later release of Memwarden connected this host.");
            }
            Launch launch = new Launch(
                    texts(json, "program").toList(),
                    Path.of(json.required("vault").asString()),
                    Path.of(json.required("keyFile").asString()),
                    json.required("tools").asString());
            return Optional.of(new Receipt(
                    json.required("keyId").asString(),
                    launch,
                    texts(json, "files").map(Path::of).toList(),
                    texts(json, "folders").map(Path::of).toList()));
        } catch (IOException e) {
            throw SetupFaults.cannotChange(file, PrivateFiles.describe(e), e);
        } catch (JacksonException e) {
            throw SetupFaults.cannotChange(file, "it is damaged, and should be deleted", e);
        }
    }

    void write(Path file) throws IOException {
        ObjectNode json = Json.object()
                .put("version", VERSION)
                .put("keyId", keyId)
                .put("vault", launch.vault().toString())
                .put("keyFile", launch.keyFile().toString())
                .put("tools", launch.tools());
        launch.program().forEach(json.putArray("program")::add);
        files.stream().map(Path::toString).forEach(json.putArray("files")::add);
        folders.stream().map(Path::toString).forEach(json.putArray("folders")::add);
        PrivateFiles.replace(file, json.toPrettyString().getBytes(StandardCharsets.UTF_8));
    }

    private static Stream<String> texts(JsonNode json, String name) {
        return json.required(name).valueStream().map(JsonNode::asString);
    }
}
