package dev.memwarden.readers.input;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Splits text at LF, CRLF or CR, and never holds more of a line than {@link Limits} allows. */
public final class Lines {
    private final Reader reader;
    private final char[] buffer = new char[1 << 15];
    private int at;
    private int end;
    private long number;
    private boolean afterReturn;
    private boolean tooLong;
    private boolean ended;

    public Lines(Reader reader) {
        this.reader = reader;
    }

    /** The next line, or null at the end. One that is {@link #tooLong} comes back empty. */
    @Nullable
    public String next() throws IOException {
        StringBuilder line = new StringBuilder();
        tooLong = false;
        ended = false;
        while (!ended && fill()) {
            if (afterReturn && buffer[at] == '\n') {
                at++;
            }
            afterReturn = false;
            takeUntilBreak(line);
        }
        if (!ended && !tooLong && line.isEmpty()) {
            return null;
        }
        number++;
        return tooLong ? "" : line.toString();
    }

    public long number() {
        return number;
    }

    public boolean tooLong() {
        return tooLong;
    }

    /** Whether a line break followed the latest line. */
    boolean ended() {
        return ended;
    }

    private void takeUntilBreak(StringBuilder line) {
        int start = at;
        while (at < end && buffer[at] != '\n' && buffer[at] != '\r') {
            at++;
        }
        tooLong |= line.length() + at - start > Limits.RECORD_CHARS;
        if (!tooLong) {
            line.append(buffer, start, at - start);
        }
        if (at < end) {
            afterReturn = buffer[at++] == '\r';
            ended = true;
        }
    }

    private boolean fill() throws IOException {
        if (at == end) {
            at = 0;
            end = Math.max(0, reader.read(buffer));
        }
        return at < end;
    }
}
