package dev.memwarden.readers.raw;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The terms on a leaf page of a full-text index. Each is stored as what it adds to the start of the one before. */
final class IndexPages {
    private final ByteBuffer page;
    private final List<String> terms = new ArrayList<>();
    private byte[] term = {};

    private IndexPages(byte[] page) {
        this.page = ByteBuffer.wrap(page);
    }

    /** Of a damaged page, those before the damage. */
    static List<String> terms(byte[] page, boolean fts5) {
        IndexPages reader = new IndexPages(page);
        try {
            if (fts5) {
                reader.readFts5();
            } else {
                reader.readFts4();
            }
        } catch (IndexOutOfBoundsException | IllegalArgumentException | BufferUnderflowException damaged) {
            return reader.terms;
        }
        return reader.terms;
    }

    /** The page ends with its terms' offsets. A term's first byte says which of the table's indexes it is in. */
    private void readFts5() {
        ByteBuffer offsets = page.duplicate().position(page.getChar(2));
        for (int at = 0; offsets.hasRemaining(); ) {
            boolean first = at == 0;
            at += bigEndian(offsets);
            page.position(at);
            next(first ? 0 : bigEndian(page), bigEndian(page), 1);
        }
    }

    /** Each term is followed by its list of documents. */
    private void readFts4() {
        boolean leaf = littleEndian(page) == 0;
        while (leaf && page.hasRemaining()) {
            next(terms.isEmpty() ? 0 : littleEndian(page), littleEndian(page), 0);
            int documents = littleEndian(page);
            Objects.checkFromIndexSize(page.position(), documents, page.limit());
            page.position(page.position() + documents);
        }
    }

    private void next(int shared, int added, int skipped) {
        Objects.checkFromIndexSize(0, shared, term.length);
        Objects.checkFromIndexSize(page.position(), added, page.limit());
        term = Arrays.copyOf(term, shared + added);
        page.get(term, shared, added);
        terms.add(new String(term, skipped, term.length - skipped, StandardCharsets.UTF_8));
    }

    private static int bigEndian(ByteBuffer bytes) {
        int value = 0;
        for (byte next = -1; next < 0; value = (value << 7) | (next & 0x7F)) {
            next = bytes.get();
        }
        return value;
    }

    private static int littleEndian(ByteBuffer bytes) {
        int value = 0;
        for (int shift = 0, next = -1; next < 0; shift += 7) {
            next = bytes.get();
            value |= (next & 0x7F) << shift;
        }
        return value;
    }
}
