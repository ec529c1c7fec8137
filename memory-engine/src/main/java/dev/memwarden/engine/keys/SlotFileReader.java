package dev.memwarden.engine.keys;

import dev.memwarden.engine.VaultException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Parses {@code keys.json} with the streaming parser, which starts far sooner than a mapper. */
final class SlotFileReader {
    /** The file ends with the 64 digits of its checksum and these bytes. */
    static final String ENDING = "\"\n}\n";

    private static final int CHECKSUM_DIGITS = 64;
    private static final int MAX_MEMORY_KIB = 256 * 1024;
    private static final int MAX_PASSES = 16;
    private static final int MAX_LANES = 16;

    private SlotFileReader() {}

    static SlotFile parse(byte[] bytes) {
        Map<?, ?> root;
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), bytes)) {
            root = object(value(parser, parser.nextToken()));
        } catch (JacksonException e) {
            throw KeyFaults.damaged("it is not valid JSON");
        }
        checkVersion(root);
        checkSum(bytes);
        List<KeySlot> slots = new ArrayList<>();
        for (Object slot : list(root, "slots")) {
            slots.add(slot(object(slot)));
        }
        return new SlotFile(
                hex(root, "vault"),
                number(root, "generation", Long.MAX_VALUE),
                List.copyOf(slots),
                hex(root, "signature"),
                hex(root, "checksum"));
    }

    private static void checkVersion(Map<?, ?> root) {
        if (!SlotFile.FORMAT.equals(root.get("format"))) {
            throw KeyFaults.damaged("it does not say that it holds Memwarden's keys");
        }
        long version = number(root, "version", Long.MAX_VALUE);
        if (version > SlotFile.VERSION) {
            throw new VaultException(
                    VaultException.Reason.NEWER_VERSION,
                    "A newer version of Memwarden wrote these keys (format " + version + "; this release reads format "
                            + SlotFile.VERSION + "). Update Memwarden to open the vault.");
        }
    }

    private static void checkSum(byte[] bytes) {
        int start = Math.max(0, bytes.length - ENDING.length() - CHECKSUM_DIGITS);
        byte[] expected = Ciphers.utf8(
                HexFormat.of().formatHex(Ciphers.sha256(bytes, start)).concat(ENDING));
        if (!Arrays.equals(bytes, start, bytes.length, expected, 0, expected.length)) {
            throw KeyFaults.damaged("its checksum does not match");
        }
    }

    private static KeySlot slot(Map<?, ?> slot) {
        List<SecretLock> locks = new ArrayList<>();
        for (Object lock : list(slot, "locks")) {
            locks.add(lock(object(lock)));
        }
        return new KeySlot(
                hex(slot, "id"),
                kind(slot),
                number(slot, "createdAt", Long.MAX_VALUE),
                number(slot, "revokedAt", Long.MAX_VALUE),
                hex(slot, "label"),
                hex(slot, "publicKey"),
                hex(slot, "envelope"),
                List.copyOf(locks));
    }

    private static SlotKind kind(Map<?, ?> slot) {
        for (SlotKind kind : SlotKind.values()) {
            if (kind.name().toLowerCase(Locale.ROOT).equals(slot.get("kind"))) {
                return kind;
            }
        }
        throw invalid("kind");
    }

    /** The limits keep a doctored file from making an unlock take all memory or all day. */
    private static SecretLock lock(Map<?, ?> lock) {
        if ("hkdf-sha256".equals(lock.get("kdf"))) {
            return new SecretLock(0, 0, 0, hex(lock, "salt"), hex(lock, "wrapped"));
        }
        int memory = (int) number(lock, "memoryKib", MAX_MEMORY_KIB);
        int passes = (int) number(lock, "passes", MAX_PASSES);
        int lanes = (int) number(lock, "lanes", MAX_LANES);
        if (!"argon2id".equals(lock.get("kdf")) || passes == 0 || lanes == 0 || memory < 8 * lanes) {
            throw invalid("kdf");
        }
        return new SecretLock(memory, passes, lanes, hex(lock, "salt"), hex(lock, "wrapped"));
    }

    private static Object value(JsonParser parser, @Nullable JsonToken token) {
        if (token == null) {
            throw KeyFaults.damaged("it is cut short");
        }
        if (token == JsonToken.START_OBJECT) {
            Map<String, Object> fields = new HashMap<>();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                fields.put(name, value(parser, parser.nextToken()));
            }
            return fields;
        }
        if (token == JsonToken.START_ARRAY) {
            List<Object> items = new ArrayList<>();
            for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                items.add(value(parser, next));
            }
            return items;
        }
        return token == JsonToken.VALUE_NUMBER_INT ? (Object) parser.getLongValue() : parser.getString();
    }

    private static Map<?, ?> object(Object value) {
        if (value instanceof Map<?, ?> fields) {
            return fields;
        }
        throw KeyFaults.damaged("it has the wrong structure");
    }

    private static List<?> list(Map<?, ?> fields, String name) {
        if (fields.get(name) instanceof List<?> items) {
            return items;
        }
        throw invalid(name);
    }

    private static long number(Map<?, ?> fields, String name, long most) {
        if (fields.get(name) instanceof Long value && value >= 0 && value <= most) {
            return value;
        }
        throw invalid(name);
    }

    private static String hex(Map<?, ?> fields, String name) {
        if (fields.get(name) instanceof String value && isHex(value)) {
            return value;
        }
        throw invalid(name);
    }

    static boolean isHex(String value) {
        for (int i = 0; i < value.length(); i++) {
            char digit = value.charAt(i);
            if ((digit < '0' || digit > '9') && (digit < 'a' || digit > 'f')) {
                return false;
            }
        }
        return value.length() % 2 == 0;
    }

    private static VaultException invalid(String name) {
        return KeyFaults.damaged("'" + name + "' is missing or invalid");
    }
}
