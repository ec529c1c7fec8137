package dev.memwarden.readers.input;

import dev.memwarden.engine.VaultException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.BoundedInputStream;

/** What a source may ask of the reader. The manual states each figure. */
public final class Limits {
    /** Characters in what has to be held at once: a line, a row, a conversation or a Markdown file. */
    public static final int RECORD_CHARS = 32 << 20;

    /** Values in one JSON record, since a tree takes far more memory than its text. */
    public static final int RECORD_VALUES = 1_000_000;

    public static final int JSON_DEPTH = 200;
    public static final int ARCHIVE_DEPTH = 3;
    public static final int FILES = 200_000;
    public static final long ARCHIVE_BYTES = 64L << 30;

    /** How many times its own size an archive may unpack to, once that is past {@link #ARCHIVE_ALLOWANCE}. */
    public static final int ARCHIVE_RATIO = 500;

    public static final long ARCHIVE_ALLOWANCE = 64L << 20;

    public static final String TOO_LARGE = "The record is larger than the limit of 32 MB.";
    static final String TOO_MANY_VALUES = "The record holds more than the limit of 1,000,000 values.";
    static final String TOO_DEEP = "The JSON is nested deeper than the limit of " + JSON_DEPTH + " levels.";

    private Limits() {}

    /** The most that an archive of this size may unpack to. */
    public static long expansionOf(long packedBytes) {
        return Math.min(ARCHIVE_BYTES, Math.max(ARCHIVE_ALLOWANCE, packedBytes * ARCHIVE_RATIO));
    }

    /** The stream, which refuses to give more than that many bytes. */
    static InputStream unpacking(InputStream in, long limit) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(in)
                .setMaxCount(limit + 1)
                .setOnMaxCount((most, count) -> {
                    throw expandsTooFar();
                })
                .get();
    }

    static VaultException tooManyFiles() {
        return VaultException.badInput("There are more than the limit of 200,000 files. Import them in parts.");
    }

    public static VaultException expandsTooFar() {
        return VaultException.badInput("The archive unpacks to more than the limit of " + ARCHIVE_RATIO
                + " times its size, or 64 GB. If you trust it, unpack it and import the folder.");
    }
}
