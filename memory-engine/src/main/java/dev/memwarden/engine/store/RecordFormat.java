package dev.memwarden.engine.store;

/** How SQLite's file format lays a record out on pages. */
public final class RecordFormat {
    /** The first byte of a page that holds a table's rows. */
    public static final int TABLE_LEAF = 13;

    private static final int[] SIZE_OF_FIXED_TYPE = {0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0};

    private RecordFormat() {}

    /** How much of a record of that size stays on its own page. The rest goes to overflow pages. */
    public static int bytesOnPage(long size, int usable, boolean inTable) {
        int most = inTable ? usable - 35 : (usable - 12) * 64 / 255 - 23;
        int least = (usable - 12) * 32 / 255 - 23;
        long filling = least + (size - least) % (usable - Integer.BYTES);
        return (int) (size <= most ? size : filling <= most ? filling : least);
    }

    /** The bytes that a value of this serial type takes. */
    public static long sizeOf(long serialType) {
        return serialType < SIZE_OF_FIXED_TYPE.length
                ? SIZE_OF_FIXED_TYPE[(int) serialType]
                : (serialType - SIZE_OF_FIXED_TYPE.length) / 2;
    }
}
