package dev.memwarden.readers.mem0;

import dev.memwarden.engine.VaultException;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Payloads;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.qdrant.Qdrant;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A collection of Qdrant in local mode, which is Mem0's default store in Python. Each point is a pickle. */
public final class Mem0Qdrant extends Mem0Database {
    public static final String ID = "mem0-qdrant";
    public static final String TABLE = Qdrant.TABLE;

    public Mem0Qdrant() {
        super(ID, "Mem0 store in Qdrant", Half.STORE);
    }

    static Mem0Store.Point pointOf(JsonNode row) {
        JsonNode fields = Qdrant.pointOf(row);
        return new Mem0Store.Point(JsonValues.text(row, "id"), JsonValues.text(fields, "id"), fields.path("payload"));
    }

    /** An empty collection may have been Mem0's, and then its history still belongs with it. */
    @Override
    public boolean matches(Content content) {
        return new Qdrant().matches(content)
                && content.database().filter(Mem0Qdrant::startsLikeMem0).isPresent();
    }

    private static boolean startsLikeMem0(ForeignDatabase database) {
        try {
            return database.list("SELECT * FROM points LIMIT 1").stream()
                    .allMatch(row -> Payloads.isMem0(pointOf(row).payload()));
        } catch (VaultException | ForeignDatabase.Failure reportedWhenRead) {
            return true;
        }
    }

    @Override
    public void read(Reading reading) {
        Mem0Store.read(reading, TABLE);
    }

    @Override
    public Map<String, String> passedOver() {
        return Map.of("points", DECODED);
    }
}
