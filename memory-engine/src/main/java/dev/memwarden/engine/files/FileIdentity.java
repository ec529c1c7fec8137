package dev.memwarden.engine.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/** Tells whether a path still leads to the file that is open. Windows gives no file keys, but moves no open file. */
public final class FileIdentity {

    private final Path path;
    private volatile @Nullable Object key;

    public FileIdentity(Path path) {
        this.path = path;
    }

    /** Remembers the file that is there, unless one is remembered already. */
    public void note() {
        if (key == null) {
            key = current();
        }
    }

    public void forget() {
        key = null;
    }

    public boolean changed() {
        Object noted = key;
        return noted != null && !noted.equals(current());
    }

    private @Nullable Object current() {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        } catch (IOException gone) {
            return null;
        }
    }
}
