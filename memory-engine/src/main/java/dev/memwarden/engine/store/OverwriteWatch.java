package dev.memwarden.engine.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;

/**
 * Notices when something other than the engine writes to {@code vault.db}, as {@code cp} does. The engine changes that
 * file only under the write lock, so each holder of the lock leaves the file's time and size in the lock file for the
 * next one to compare, with a count of the differences found so far.
 */
final class OverwriteWatch {
    /** The places of the three numbers in the lock file's note. */
    private static final int COUNT = 0;

    private static final int TIME = 1;
    private static final int SIZE = 2;

    /** Stands for the time while the lock is held, so that a crash in a checkpoint does not look like an overwrite. */
    private static final long UNKNOWN = 0;

    private final Path database;
    private final LockFile lockFile;

    /** The count, and the file's time and size, when this process last looked under the write lock. */
    private long[] seen = new long[3];

    OverwriteWatch(Path database, LockFile lockFile) {
        this.database = database;
        this.lockFile = lockFile;
    }

    /** The overwrites so far, with one that nobody has counted yet. It needs no lock. */
    long count() {
        return look(lockFile.readNote(3))[COUNT];
    }

    void lockTaken() {
        seen = look(lockFile.readNote(3));
        lockFile.writeNote(seen[COUNT], UNKNOWN, 0);
    }

    /**
     * For the holder of the write lock.
     *
     * @param untouched whether it has neither committed nor checkpointed since taking the lock, so that the file can be compared again
     */
    long countUnderLock(boolean untouched) {
        if (untouched) {
            seen = look(seen);
        }
        return seen[COUNT];
    }

    void beforeRelease() {
        lockFile.writeNote(look(new long[] {seen[COUNT], UNKNOWN, 0}));
    }

    private long[] look(long[] before) {
        try {
            BasicFileAttributes now = Files.readAttributes(database, BasicFileAttributes.class);
            // Windows, which gives no file keys, may update the time of an open file late.
            long time = now.fileKey() == null ? UNKNOWN : now.lastModifiedTime().to(TimeUnit.NANOSECONDS);
            boolean changed = before[TIME] != UNKNOWN && (before[TIME] != time || before[SIZE] != now.size());
            return new long[] {before[COUNT] + (changed ? 1 : 0), time, now.size()};
        } catch (IOException missing) {
            return new long[] {before[COUNT], UNKNOWN, 0};
        }
    }
}
