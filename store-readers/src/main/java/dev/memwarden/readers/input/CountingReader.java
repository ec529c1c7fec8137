package dev.memwarden.readers.input;

import java.io.IOException;
import java.io.Reader;

/** Counts the characters since the start of a record, so that a parser can be stopped at the limit. */
final class CountingReader extends Reader {
    private final Reader in;
    private final boolean enforcing;
    private long count;
    private char last;
    private boolean exhausted;

    /** An enforcing reader refuses to go past the limit; another leaves that to {@link #overLimit}. */
    CountingReader(Reader in, boolean enforcing) {
        this.in = in;
        this.enforcing = enforcing;
    }

    void startRecord() {
        count = 0;
    }

    /** Whether the text is used up, and no line break ended it. */
    boolean endedWithinALine() {
        return exhausted && last != '\n' && last != '\r';
    }

    boolean overLimit() {
        return count > Limits.RECORD_CHARS;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        if (enforcing && overLimit()) {
            throw new IOException(Limits.TOO_LARGE);
        }
        int read = in.read(buffer, offset, length);
        count += Math.max(read, 0);
        last = read > 0 ? buffer[offset + read - 1] : last;
        exhausted = read < 0;
        return read;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
