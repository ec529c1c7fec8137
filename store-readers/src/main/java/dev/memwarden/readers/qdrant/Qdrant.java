package dev.memwarden.readers.qdrant;

import dev.memwarden.engine.VaultException;
import dev.memwarden.readers.erase.Databases;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Payloads;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.Input;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.input.Pickled;
import dev.memwarden.readers.sqlite.Layout;
import dev.memwarden.readers.sqlite.SqliteStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A collection of Qdrant in local mode: collection/NAME/storage.sqlite, in which each point is a pickle. */
public final class Qdrant extends SqliteStore {
    public static final String TABLE = "points";

    public Qdrant() {
        super("qdrant", "Qdrant");
    }

    /** The id, vector and payload of a row's point. */
    public static JsonNode pointOf(JsonNode row) {
        JsonNode saved = row.path("point");
        JsonNode fields = Pickled.read(saved.isBinary() ? saved.binaryValue() : new byte[0]);
        fields = fields.has("state") ? fields.path("state") : fields;
        return fields.has("__dict__") ? fields.path("__dict__") : fields;
    }

    /** The folder that holds collection/NAME/storage.sqlite, if that is what the file is. */
    public static Optional<Path> rootOf(Path file) {
        return Optional.of(file)
                .filter(points -> points.endsWith("storage.sqlite"))
                .map(Path::getParent)
                .map(Path::getParent)
                .filter(folder -> folder.endsWith("collection"))
                .map(Path::getParent);
    }

    public static boolean isLock(Input input) {
        return input.name().equals(".lock") && input.sibling("meta.json").isPresent();
    }

    @Override
    public boolean matches(Content content) {
        return content.hasTable(TABLE, "id", "point");
    }

    @Override
    public void read(Reading reading) {

        eachRow(reading, TABLE, (place, locator, row) -> {
            JsonNode point;
            try {
                point = pointOf(row);
            } catch (VaultException refusal) {
                reading.sink().reject(place, refusal.getMessage());
                return;
            }
            if (Payloads.text(point.path("payload")).isBlank()) {
                reading.sink().skip("vector with no text");
            } else {
                reading.emit(
                        place,
                        locator,
                        () -> Payloads.draft(reading, point.path("payload"), "")
                                .withSourceId(JsonValues.first(point, "id")));
            }
        });
    }

    @Override
    protected Layout layout() {
        return Layout.EMPTY.withUntouched(TABLE);
    }

    @Override
    protected Databases open(List<Path> files) {
        Optional<QdrantLock> lock = rootOf(files.get(0)).map(QdrantLock::take);
        return Databases.ofFiles(files, () -> lock.ifPresent(QdrantLock::close));
    }

    @Override
    public Map<String, String> passedOver() {
        return Map.of("points", DECODED);
    }
}
