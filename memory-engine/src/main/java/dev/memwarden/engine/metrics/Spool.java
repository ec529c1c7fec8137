package dev.memwarden.engine.metrics;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.PrivateFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps incidents until a process can write them to the vault. The file is made at its full size beforehand and then
 * overwritten in place, so it still takes an incident when the disk is full. Where the vault's folder is read-only,
 * a private file in the temporary folder stands in.
 */
public final class Spool {
    public static final String FILE_NAME = "health.spool";

    private static final String VERSION = "1";
    private static final int LINE_BYTES = 128;
    private static final int LINES = 256;
    private static final Pattern OPAQUE_ID = Pattern.compile("[0-9a-f]{1,40}");

    private interface Edit<T> {
        T apply(List<Fault> waiting);
    }

    private Spool() {}

    /** Sets the space aside while there is some. */
    public static void reserve(Path folder) {
        if (!Files.exists(folder.resolve(FILE_NAME))) {
            edit(folder.resolve(FILE_NAME), waiting -> true);
        }
    }

    /** Never throws, since its callers are reporting another fault. Returns whether the incident was kept. */
    public static boolean add(Path folder, Fault incident) {
        if (edit(folder.resolve(FILE_NAME), waiting -> merge(waiting, incident)).isPresent()) {
            return true;
        }
        return standIn(folder, true)
                .flatMap(file -> edit(file, waiting -> merge(waiting, incident)))
                .isPresent();
    }

    static List<Fault> waiting(Path folder) {
        List<Fault> all = new ArrayList<>();
        files(folder).forEach(file -> edit(file, all::addAll));
        return all;
    }

    /** Drops incidents that are now in the vault, unless their count has risen meanwhile. */
    static void remove(Path folder, List<Fault> saved) {
        files(folder).forEach(file -> edit(file, waiting -> waiting.removeAll(saved)));
    }

    /** The incidents in a spool's bytes. A torn or foreign line is passed over. */
    public static List<Fault> parse(byte[] bytes) {
        List<Fault> incidents = new ArrayList<>();
        for (int at = 0; at + LINE_BYTES <= bytes.length; at += LINE_BYTES) {
            if (bytes[at] != ' ') {
                parse(new String(bytes, at, LINE_BYTES, StandardCharsets.US_ASCII))
                        .ifPresent(incidents::add);
            }
        }
        return incidents;
    }

    private static Optional<Fault> parse(String line) {
        String[] words = line.strip().split(" ", -1);
        if (words.length != 7 || !words[0].equals(VERSION)) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Fault(
                    Instant.ofEpochMilli(Long.parseLong(words[1])),
                    Fault.Kind.valueOf(words[2]),
                    OPAQUE_ID.matcher(words[3]).matches() ? words[3] : "",
                    VaultException.Reason.valueOf(words[4]),
                    Integer.parseUnsignedInt(words[5]) & Integer.MAX_VALUE,
                    Duration.ofNanos(1000 * Long.parseLong(words[6]))));
        } catch (IllegalArgumentException torn) {
            return Optional.empty();
        }
    }

    private static boolean merge(List<Fault> waiting, Fault incident) {
        boolean full = waiting.size() >= LINES;
        for (int i = waiting.size() - 1; i >= 0; i--) {
            Fault earlier = waiting.get(i);
            boolean alike = earlier.kind() == incident.kind()
                    && earlier.reason() == incident.reason()
                    && earlier.source().equals(incident.source());
            if (alike && (full || Meter.minute(earlier.at()) == Meter.minute(incident.at()))) {
                waiting.set(i, earlier.plus(incident.count()));
                return true;
            }
        }
        if (full) {
            waiting.remove(0);
        }
        return waiting.add(incident);
    }

    private static byte[] format(List<Fault> incidents) {
        byte[] bytes = new byte[LINES * LINE_BYTES];
        Arrays.fill(bytes, (byte) ' ');
        for (int line = 0; line < incidents.size(); line++) {
            Fault incident = incidents.get(line);
            byte[] text = String.join(
                            " ",
                            VERSION,
                            Long.toString(incident.at().toEpochMilli()),
                            incident.kind().name(),
                            OPAQUE_ID.matcher(incident.source()).matches() ? incident.source() : "-",
                            incident.reason().name(),
                            Long.toString(incident.count()),
                            Long.toString(incident.detection().toNanos() / 1000))
                    .getBytes(StandardCharsets.US_ASCII);
            System.arraycopy(text, 0, bytes, line * LINE_BYTES, Math.min(text.length, LINE_BYTES - 1));
            bytes[(line + 1) * LINE_BYTES - 1] = '\n';
        }
        return bytes;
    }

    /** Empty if the file could not be used. */
    private static synchronized <T> Optional<T> edit(Path path, Edit<T> edit) {
        // An interrupt would close the channel before it could take the lock.
        boolean interrupted = Thread.interrupted();
        try {
            PrivateFiles.touch(path);
            return Optional.of(editLocked(path, edit));
        } catch (IOException unusable) {
            return Optional.empty();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static <T> T editLocked(Path path, Edit<T> edit) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
                FileLock lock = file.getChannel().lock()) {
            byte[] before = new byte[(int) Math.min(lock.channel().size(), LINES * LINE_BYTES)];
            file.readFully(before);
            List<Fault> waiting = parse(before);
            T result = edit.apply(waiting);
            byte[] after = format(waiting);
            if (!Arrays.equals(before, after)) {
                file.seek(0);
                file.write(after);
            }
            return result;
        }
    }

    private static List<Path> files(Path folder) {
        return Stream.concat(Stream.of(folder.resolve(FILE_NAME)), standIn(folder, false).stream())
                .filter(Files::exists)
                .toList();
    }

    /** The temporary folder may be shared, so only a folder there that belongs to the vault's owner is believed. */
    private static Optional<Path> standIn(Path folder, boolean create) {
        try {
            byte[] path = folder.toRealPath().toString().getBytes(StandardCharsets.UTF_8);
            Path own = Path.of(System.getProperty("java.io.tmpdir"), "memwarden-" + UUID.nameUUIDFromBytes(path));
            if (create && !Files.exists(own, LinkOption.NOFOLLOW_LINKS)) {
                PrivateFiles.createFolder(own);
            }
            boolean ours = Files.isDirectory(own, LinkOption.NOFOLLOW_LINKS)
                    && Files.getOwner(own).equals(Files.getOwner(folder));
            return ours ? Optional.of(own.resolve(FILE_NAME)) : Optional.empty();
        } catch (IOException unusable) {
            return Optional.empty();
        }
    }
}
