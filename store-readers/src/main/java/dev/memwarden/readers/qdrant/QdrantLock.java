package dev.memwarden.readers.qdrant;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import dev.memwarden.engine.VaultException;
import dev.memwarden.readers.input.Input;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps Qdrant's clients out of a local store. A running one serves from RAM, and would never see an erasure. */
public final class QdrantLock implements AutoCloseable {
    /** Qdrant locks with flock, which on Linux does not meet the locks that Java takes. */
    interface LibC extends Library {
        int open(String path, int flags);

        int flock(int descriptor, int operation);

        int close(int descriptor);
    }

    private static final int READ_ONLY = 0;
    private static final int EXCLUSIVE_AT_ONCE = 2 | 4;

    private final Runnable release;

    private QdrantLock(Runnable release) {
        this.release = release;
    }

    public static QdrantLock take(Path root) {
        Path file = root.resolve(".lock");
        if (!Files.isRegularFile(file)) {
            return new QdrantLock(() -> {});
        }
        return Platform.isWindows() ? byRange(file) : byFlock(file);
    }

    @Override
    public void close() {
        release.run();
    }

    private static QdrantLock byFlock(Path file) {
        LibC system = Native.load(Platform.C_LIBRARY_NAME, LibC.class);
        int descriptor = system.open(file.toString(), READ_ONLY);
        if (descriptor < 0) {
            throw VaultException.badInput("The Qdrant store's lock file cannot be opened: check its permissions.");
        }
        if (system.flock(descriptor, EXCLUSIVE_AT_ONCE) != 0) {
            system.close(descriptor);
            throw inUse();
        }
        return new QdrantLock(() -> system.close(descriptor));
    }

    private static QdrantLock byRange(Path file) {
        try {
            RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw");
            QdrantLock lock = new QdrantLock(() -> close(open));
            if (!locks(open)) {
                lock.close();
                throw inUse();
            }
            return lock;
        } catch (IOException e) {
            throw Input.unreadable(e);
        }
    }

    private static boolean locks(RandomAccessFile file) {
        try {
            return file.getChannel().tryLock() != null;
        } catch (IOException | OverlappingFileLockException taken) {
            return false;
        }
    }

    private static void close(RandomAccessFile file) {
        try {
            file.close();
        } catch (IOException e) {
            throw Input.unreadable(e);
        }
    }

    private static VaultException inUse() {
        return new VaultException(
                VaultException.Reason.CONFLICT,
                "A program has this Qdrant store open, and would go on serving what is erased. Stop it and try again. Nothing was erased there.");
    }
}
