package dev.memwarden.engine.backup;

import dev.memwarden.engine.store.CipherPages;
import dev.memwarden.engine.store.RecordFormat;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads table rows straight from the pages, so that one bad page does not take the tree below it along. It believes
 * nothing that it reads: the caller checks each row against its seal.
 */
final class Carver {

    private static final int LEAF_HEADER_BYTES = 8;

    private static final int OVERFLOW_BYTES = CipherPages.USABLE - Integer.BYTES;
    private static final int LARGEST_ROW = 64 * 1024 * 1024;

    private final CipherPages pages;

    Carver(CipherPages pages) {
        this.pages = pages;
    }

    /** The rows on a page that have so many columns. The first value of each is its row id. */
    List<@Nullable Object[]> rows(long number, int columns) throws IOException {
        ByteBuffer page = ByteBuffer.wrap(pages.decrypt(number));
        List<@Nullable Object[]> rows = new ArrayList<>();
        int cells = page.get(0) == RecordFormat.TABLE_LEAF
                ? Math.min(Short.toUnsignedInt(page.getShort(3)), CipherPages.USABLE / 6)
                : 0;
        for (int cell = 0; cell < cells; cell++) {
            try {
                page.position(Short.toUnsignedInt(page.getShort(LEAF_HEADER_BYTES + 2 * cell)));
                long size = CipherPages.varint(page);
                long rowId = CipherPages.varint(page);
                List<Long> types = types(page.duplicate());
                if (types.size() == columns
                        && size > 0
                        && size <= Math.min(LARGEST_ROW, pages.count() * CipherPages.SIZE)) {
                    rows.add(values(payload(page, (int) size), types, rowId));
                }
            } catch (BufferUnderflowException | IllegalArgumentException | IndexOutOfBoundsException garbled) {
                // This cell is lost. Its neighbours may be whole.
            }
        }
        return rows;
    }

    private ByteBuffer payload(ByteBuffer cell, int size) throws IOException {
        int local = RecordFormat.bytesOnPage(size, CipherPages.USABLE, true);
        byte[] payload = new byte[size];
        cell.get(payload, 0, local);
        long next = local < size ? Integer.toUnsignedLong(cell.getInt()) : 0;
        for (int at = local; at < size; at += OVERFLOW_BYTES) {
            if (next < 2 || next > pages.count()) {
                throw new IllegalArgumentException("No such overflow page");
            }
            ByteBuffer overflow = ByteBuffer.wrap(pages.decrypt(next));
            next = Integer.toUnsignedLong(overflow.getInt());
            overflow.get(payload, at, Math.min(OVERFLOW_BYTES, size - at));
        }
        return ByteBuffer.wrap(payload);
    }

    private static List<Long> types(ByteBuffer record) {
        long end = record.position() + CipherPages.varint(record);
        List<Long> types = new ArrayList<>();
        while (record.position() < end) {
            types.add(CipherPages.varint(record));
        }
        return types;
    }

    private static @Nullable Object[] values(ByteBuffer record, List<Long> types, long rowId) {
        record.position((int) CipherPages.varint(record));
        @Nullable Object[] values = new Object[types.size()];
        for (int column = 0; column < values.length; column++) {
            values[column] = value(record, types.get(column));
        }
        values[0] = rowId;
        return values;
    }

    private static @Nullable Object value(ByteBuffer record, long type) {
        if (type == 0) {
            return null;
        }
        if (type == 7) {
            return record.getDouble();
        }
        if (type == 8 || type == 9) {
            return type - 8;
        }
        if (type > 0 && type < 7) {
            long integer = record.get();
            for (long more = RecordFormat.sizeOf(type) - 1; more > 0; more--) {
                integer = (integer << 8) | Byte.toUnsignedInt(record.get());
            }
            return integer;
        }
        if (type < 12 || RecordFormat.sizeOf(type) > record.remaining()) {
            throw new IllegalArgumentException("No such type");
        }
        byte[] bytes = new byte[(int) RecordFormat.sizeOf(type)];
        record.get(bytes);
        return type % 2 == 0 ? bytes : new String(bytes, StandardCharsets.UTF_8);
    }
}
