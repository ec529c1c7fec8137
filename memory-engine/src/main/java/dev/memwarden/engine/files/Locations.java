package dev.memwarden.engine.files;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;

/** Judges where a vault is kept. SQLite's WAL needs shared memory and honest locks, and both need a local disk. */
public final class Locations {
    private static final Pattern NETWORK_FILE_SYSTEM = Pattern.compile(
            "nfs\\d?|cifs|smb\\d?|smbfs|afpfs|afs|ncpfs|webdav|davfs2?|9p|ceph|lustre|(fuse\\.)?(sshfs|glusterfs|rclone|s3fs|gcsfuse|gvfsd-fuse|ceph-fuse)");
    private static final Pattern SYNCED_FOLDER = Pattern.compile(
            "(dropbox|onedrive|google ?drive|my drive|icloud ?drive|nextcloud|owncloud|box sync|pcloud ?drive|seafile)( ?[-(].*)?|mobile documents|cloudstorage");
    private static final List<String> SYNC_MARKERS = List.of(".dropbox.cache", ".stfolder", ".owncloudsync.log");

    private Locations() {}

    /** Refuses a network share, and returns a warning for a synced folder. The folder need not exist yet. */
    public static List<String> check(Path folder) {
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = Objects.requireNonNull(existing.getParent());
        }
        try {
            // The real path of a mapped drive on Windows is its share's.
            Path real = existing.toRealPath();
            return check(real.resolve(existing.relativize(folder.toAbsolutePath())), fileSystemOf(real));
        } catch (IOException e) {
            throw PrivateFiles.failure("read the vault's folder", e);
        }
    }

    public static List<String> check(Path folder, String fileSystem) {
        if (folder.toString().startsWith("\\\\") || matches(NETWORK_FILE_SYSTEM, fileSystem)) {
            throw new VaultException(
                    Reason.UNSAFE_LOCATION,
                    "This folder is on a network share, where a vault can be corrupted. "
                            + "Choose a folder on this computer, and keep only backups on the share.");
        }
        for (Path at = folder; at != null; at = at.getParent()) {
            if (isSynced(at)) {
                return List.of("This vault is in a folder that is synced to other computers. Syncing an open vault "
                        + "can corrupt it, and keeps copies that an erasure cannot reach. Move it to a local folder.");
            }
        }
        return List.of();
    }

    private static boolean isSynced(Path folder) {
        return matches(SYNCED_FOLDER, String.valueOf(folder.getFileName()))
                || SYNC_MARKERS.stream().anyMatch(marker -> Files.exists(folder.resolve(marker)));
    }

    private static String fileSystemOf(Path path) {
        try {
            return Files.getFileStore(path).type();
        } catch (IOException e) {
            // Some containers do not list their root among the mounts; a share is always listed.
            return "";
        }
    }

    private static boolean matches(Pattern pattern, String name) {
        return pattern.matcher(name.toLowerCase(Locale.ROOT)).matches();
    }
}
