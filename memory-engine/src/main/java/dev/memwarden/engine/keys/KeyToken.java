package dev.memwarden.engine.keys;

import dev.memwarden.engine.VaultException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The line in a host's key file, or in a keychain: the vault and slot that it is for, and a random secret. */
record KeyToken(String vaultId, String slotId, String secret) {
    private static final String PREFIX = "memwarden-key:";
    private static final String VERSION = "1";

    static KeyToken generate(String vaultId, String slotId) {
        return new KeyToken(vaultId, slotId, HexFormat.of().formatHex(VaultKeys.newKey()));
    }

    /** The first token, or null if the text holds none. */
    static @Nullable KeyToken find(CharSequence text) {
        List<KeyToken> all = findAll(text);
        return all.isEmpty() ? null : all.get(0);
    }

    /** A key file holds more than one only if its replacement was cut short. */
    static List<KeyToken> findAll(CharSequence text) {
        Matcher line =
                Pattern.compile(PREFIX.concat("(\\d{1,4}):([0-9a-f:]{0,200})")).matcher(text);
        List<KeyToken> tokens = new ArrayList<>();
        while (line.find()) {
            tokens.add(parse(line));
        }
        return tokens;
    }

    private static KeyToken parse(Matcher line) {
        if (!VERSION.equals(line.group(1))) {
            throw new VaultException(
                    VaultException.Reason.NEWER_VERSION, "A newer version of Memwarden wrote this key file.");
        }
        String[] parts = line.group(2).split(":", -1);
        if (parts.length != 3 || parts[2].length() != 2 * Ciphers.KEY_BYTES) {
            throw new VaultException(
                    VaultException.Reason.WRONG_SECRET, "The key file is damaged. Ask an officer for a new one.");
        }
        return new KeyToken(parts[0], parts[1], parts[2]);
    }

    byte[] secretBytes() {
        return HexFormat.of().parseHex(secret);
    }

    String line() {
        return PREFIX + VERSION + ":" + vaultId + ":" + slotId + ":" + secret;
    }

    @Override
    public String toString() {
        return "KeyToken[" + slotId + "]";
    }
}
