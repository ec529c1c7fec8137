package dev.memwarden.readers.mem0;

import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.input.Pickled;
import tools.jackson.databind.JsonNode;

/** A collection of Qdrant in local mode, which is Mem0's default store in Python. Each point is a pickle. */
public final class Mem0Qdrant extends Mem0Database {
    public static final String ID = "mem0-qdrant";
    public static final String TABLE = "points";

    public Mem0Qdrant() {
        super(ID, "Mem0 store in Qdrant", Half.STORE);
    }

    static Mem0Store.Point pointOf(JsonNode row) {
        JsonNode saved = row.path("point");
        JsonNode fields = Pickled.read(saved.isBinary() ? saved.binaryValue() : new byte[0]);
        fields = fields.has("state") ? fields.path("state") : fields;
        fields = fields.has("__dict__") ? fields.path("__dict__") : fields;
        return new Mem0Store.Point(JsonValues.text(row, "id"), JsonValues.text(fields, "id"), fields.path("payload"));
    }

    @Override
    public boolean matches(Content content) {
        return content.hasTable(TABLE, "id", "point");
    }

    @Override
    public void read(Reading reading) {
        Mem0Store.read(reading, TABLE);
    }
}
