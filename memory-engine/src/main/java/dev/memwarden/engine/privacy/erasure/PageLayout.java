package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.store.CipherPages;
import dev.memwarden.engine.store.RecordFormat;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Where the records lie on one decrypted page, by SQLite's file format. */
final class PageLayout {
    private static final int INDEX_INTERIOR = 2;
    private static final int INDEX_LEAF = 10;
    private static final int TABLE_LEAF = RecordFormat.TABLE_LEAF;
    private static final int FILE_HEADER = 100;

    /** An overflow page starts with the number of the next one, and a cell that overflows ends with that of its first. */
    static final int POINTER = 4;

    /** The part of a record that is on this page, and the page on which it goes on, or 0. */
    record Cell(int start, int end, long next) {}

    private final ByteBuffer page;
    private final int header;
    private final int type;

    PageLayout(long number, byte[] plain) {
        page = ByteBuffer.wrap(plain);
        header = number == 1 ? FILE_HEADER : 0;
        type = plain[header];
    }

    /** The records, or on an overflow page the one piece of a record. None if the page makes no sense. */
    List<Cell> cells() {
        if (type == 0) {
            return List.of(new Cell(POINTER, page.limit(), Integer.toUnsignedLong(page.getInt(0))));
        }
        if (type != TABLE_LEAF && type != INDEX_LEAF && type != INDEX_INTERIOR) {
            return List.of();
        }
        try {
            int pointers = header + (type == INDEX_INTERIOR ? 12 : 8);
            return IntStream.range(0, page.getChar(header + 3))
                    .mapToObj(index -> cellAt(page.getChar(pointers + 2 * index)))
                    .toList();
        } catch (IndexOutOfBoundsException | IllegalArgumentException | BufferUnderflowException malformed) {
            return List.of();
        }
    }

    /**
     * Whether these bytes start in a record's value and run past its end. They then spell something by chance, as the
     * user "user-1" and the row number 50 spell "user-12".
     */
    boolean straddlesValues(int start, int end) {
        try {
            return type != 0
                    && cells().stream()
                            .anyMatch(cell -> cell.start <= start && start < cell.end && endOfValue(cell, start) < end);
        } catch (IndexOutOfBoundsException | IllegalArgumentException | BufferUnderflowException malformed) {
            return false;
        }
    }

    private Cell cellAt(int offset) {
        page.position(offset + (type == INDEX_INTERIOR ? POINTER : 0));
        long size = CipherPages.varint(page);
        if (type == TABLE_LEAF) {
            CipherPages.varint(page);
        }
        int start = page.position();
        int end = start + RecordFormat.bytesOnPage(size, page.limit(), type == TABLE_LEAF);
        Objects.checkFromToIndex(start, end, page.limit());
        return new Cell(start, end, end - start < size ? Integer.toUnsignedLong(page.getInt(end)) : 0);
    }

    private long endOfValue(Cell cell, int place) {
        page.position(cell.start);
        long endOfTypes = cell.start + CipherPages.varint(page);
        long end = endOfTypes;
        while (end <= place && page.position() < endOfTypes) {
            end += RecordFormat.sizeOf(CipherPages.varint(page));
        }
        return end;
    }
}
