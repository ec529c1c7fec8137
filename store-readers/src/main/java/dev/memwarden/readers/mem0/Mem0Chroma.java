package dev.memwarden.readers.mem0;

import dev.memwarden.readers.chroma.Chroma;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.input.ForeignDatabase;
import java.util.Optional;

/** Mem0's store in Chroma, which is not clean without its history. */
public final class Mem0Chroma extends Chroma {
    public static final String ID = "mem0-chroma";

    public Mem0Chroma() {
        super(ID, "Mem0 store in Chroma");
    }

    /** Mem0 stores no document, and puts a digest beside its text. */
    @Override
    public boolean matches(Content content) {
        try {
            return super.matches(content)
                    && !content.database()
                            .orElseThrow()
                            .list(
                                    "SELECT 1 FROM embedding_metadata a JOIN embedding_metadata b USING (id) WHERE a.key = 'data' AND b.key = 'hash' LIMIT 1")
                            .isEmpty();
        } catch (ForeignDatabase.Failure reportedWhenRead) {
            return false;
        }
    }

    @Override
    public Half half() {
        return Half.STORE;
    }

    @Override
    public Optional<String> missingHalf() {
        return Optional.of(Mem0Half.NOT_IMPORTED);
    }
}
