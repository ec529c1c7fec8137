package dev.memwarden.engine.files;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Creates files and folders that only their owner can read, and replaces files so that a crash leaves old or new. */
public final class PrivateFiles {
    /** Streams a file's bytes. It may close the stream. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** A last check or change, once the new file is whole. If it throws, the old file stays. */
    @FunctionalInterface
    public interface BeforeSwap {
        void accept(Path next) throws IOException;
    }

    private PrivateFiles() {}

    /** Creates the folder, with any missing parents, and closes it to others. */
    public static void createFolder(Path folder) throws IOException {
        Files.createDirectories(folder);
        restrict(folder, "rwx------");
    }

    /** Creates the file empty, and says whether it did. An existing file is not opened, which would drop its locks. */
    public static boolean touch(Path file) throws IOException {
        try {
            if (isPosix(file)) {
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            } else {
                restrict(Files.createFile(file), "rw-------");
            }
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        }
    }

    /** Replaces the file's content atomically and durably. */
    public static void replace(Path file, byte[] content) throws IOException {
        replace(file, out -> out.write(content), next -> {});
    }

    /** As {@link #replace(Path, byte[])}. The draft's name is fixed, so that the next write removes what a crash left. */
    public static void replace(Path file, Content content, BeforeSwap beforeSwap) throws IOException {
        Path next = file.resolveSibling(file.getFileName() + ".memwarden-new");
        Files.deleteIfExists(next);
        touch(next);
        try {
            try (OutputStream out = new BufferedOutputStream(new FileOutputStream(next.toFile()))) {
                content.writeTo(out);
            }
            try (RandomAccessFile written = new RandomAccessFile(next.toFile(), "rw")) {
                written.getFD().sync();
            }
            beforeSwap.accept(next);
            Files.move(next, file, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            Files.deleteIfExists(next);
        }
        syncFolder(Objects.requireNonNull(file.toAbsolutePath().getParent()));
    }

    /** Removes a folder with all that is in it, following no link. A missing one is no fault. */
    public static void deleteTree(Path folder) throws IOException {
        if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }

    /** Makes the folder's renames durable, where the platform has a way to. */
    public static void syncFolder(Path folder) throws IOException {
        if (isPosix(folder)) {
            try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
                channel.force(true);
            }
        }
    }

    /** A {@link Reason#STORAGE} fault that gives the system's cause but not the file's name. */
    public static VaultException failure(String couldNot, IOException cause) {
        return new VaultException(Reason.STORAGE, "Could not " + couldNot + ": " + describe(cause) + ".", cause);
    }

    /** The system's cause in words, without the file's name. */
    public static String describe(IOException cause) {
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (cause instanceof FileAlreadyExistsException) {
            return "a file is in the way";
        }
        String reason = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
        if (reason == null) {
            return "the disk refused";
        }
        // java.io spells it "path (cause)".
        int open = reason.lastIndexOf(" (");
        return open >= 0 && reason.endsWith(")") ? reason.substring(open + 2, reason.length() - 1) : reason;
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private static void restrict(Path path, String permissions) throws IOException {
        if (isPosix(path)) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
            return;
        }
        AclFileAttributeView acl = Files.getFileAttributeView(path, AclFileAttributeView.class);
        if (acl != null) {
            acl.setAcl(List.of(ownerOnly(acl.getOwner(), Files.isDirectory(path))));
        }
    }

    /** The one entry of a private file's access list on Windows. A folder hands it down to what SQLite creates. */
    public static AclEntry ownerOnly(UserPrincipal owner, boolean folder) {
        AclEntry.Builder entry = AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(owner)
                .setPermissions(EnumSet.allOf(AclEntryPermission.class));
        if (folder) {
            entry.setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT);
        }
        return entry.build();
    }
}
