package dev.memwarden.engine.ledger;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.files.PrivateFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * The ledger's format: a header, then a line for each entry. A line is an HMAC in hex, a space and JSON; the HMAC
 * covers the JSON and the line before. The file is always replaced whole, so a crash never leaves half a line.
 */
final class LedgerFile {
    private static final String FORMAT = "memwarden-ledger";
    private static final String VERSION = "1";
    private static final long MAX_BYTES = 1L << 30;

    private final KeyedHash hash;
    private final String header;

    LedgerFile(KeyedHash hash, String vaultId) {
        this.hash = hash;
        header = String.join(" ", FORMAT, VERSION, vaultId);
    }

    /** The entries as JSON. A fault has the given reason, and says what is wrong. */
    List<String> read(Path file, VaultException.Reason ifBroken) {
        List<String> lines = lines(file, ifBroken);
        String first = lines.isEmpty() ? "" : lines.get(0).replace("\uFEFF", "");
        if (!first.startsWith(FORMAT + " ")) {
            throw new VaultException(ifBroken, "This file is not an erasure ledger.");
        }
        if (!first.startsWith(FORMAT + " " + VERSION + " ")) {
            throw new VaultException(
                    VaultException.Reason.NEWER_VERSION, "A newer Memwarden wrote this erasure ledger.");
        }
        if (!first.equals(header)) {
            throw new VaultException(ifBroken, "This erasure ledger belongs to another vault.");
        }
        List<String> bodies = new ArrayList<>();
        String link = header;
        for (String line : lines.subList(1, lines.size())) {
            String body = line.substring(line.indexOf(' ') + 1);
            link = link(link, body);
            if (!line.startsWith(link + " ")) {
                throw new VaultException(
                        ifBroken, "Line " + (bodies.size() + 2) + " of the erasure ledger was altered.");
            }
            bodies.add(body);
        }
        if (bodies.isEmpty() || !bodies.remove(bodies.size() - 1).equals("end")) {
            throw new VaultException(ifBroken, "The erasure ledger is cut short.");
        }
        return bodies;
    }

    /** Returns once the file is on the disk. */
    void write(Path file, List<String> bodies) {
        try {
            PrivateFiles.replace(file, text(bodies).getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw PrivateFiles.failure("write the erasure ledger", e);
        }
    }

    String text(List<String> bodies) {
        StringBuilder text = new StringBuilder(header).append('\n');
        String link = header;
        for (String body : Stream.concat(bodies.stream(), Stream.of("end")).toList()) {
            link = link(link, body);
            text.append(link).append(' ').append(body).append('\n');
        }
        return text.toString();
    }

    private String link(String previous, String body) {
        return HexFormat.of().formatHex(hash.full("ledger", previous, body));
    }

    private static List<String> lines(Path file, VaultException.Reason ifBroken) {
        try {
            byte[] bytes = Files.size(file) > MAX_BYTES ? new byte[0] : Files.readAllBytes(file);
            return new String(bytes, StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank())
                    .toList();
        } catch (IOException e) {
            throw new VaultException(
                    ifBroken, "Could not read the erasure ledger: " + PrivateFiles.describe(e) + ".", e);
        }
    }
}
