package dev.memwarden.readers.format;

import dev.memwarden.engine.Draft;
import java.nio.charset.StandardCharsets;
import java.util.UUID;

/** The ids that a table has used so far, as hashes in plain arrays, since it may have millions of rows. */
public final class SeenIds {
    private long[] ids = new long[64];
    private int[] texts = new int[64];
    private int used;

    /** Whether an earlier row has this row's scope and id, but another text. */
    public boolean isReusedBy(Draft row) {
        String name = row.scope().app()
                + '\0'
                + row.scope().tenant()
                + '\0'
                + row.scope().user()
                + '\0'
                + row.scope().agent()
                + '\0'
                + row.scope().session()
                + '\0'
                + row.sourceId();
        // Odd, so that zero can mean a free slot.
        long id = UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)).getLeastSignificantBits() | 1;
        int slot = slotOf(id);
        if (ids[slot] == id) {
            return texts[slot] != row.text().hashCode();
        }
        ids[slot] = id;
        texts[slot] = row.text().hashCode();
        if (++used > ids.length / 4 * 3) {
            grow();
        }
        return false;
    }

    private int slotOf(long id) {
        int slot = (int) (id >>> 1) & (ids.length - 1);
        while (ids[slot] != 0 && ids[slot] != id) {
            slot = (slot + 1) & (ids.length - 1);
        }
        return slot;
    }

    private void grow() {
        long[] oldIds = ids;
        int[] oldTexts = texts;
        ids = new long[oldIds.length * 2];
        texts = new int[ids.length];
        for (int at = 0; at < oldIds.length; at++) {
            if (oldIds[at] != 0) {
                int slot = slotOf(oldIds[at]);
                ids[slot] = oldIds[at];
                texts[slot] = oldTexts[at];
            }
        }
    }
}
