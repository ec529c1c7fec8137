package dev.memwarden.engine.keys;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * JSON signed with a vault's Ed25519 key, which anyone can check without the vault. The signature covers every name
 * and value, in a canonical form (sorted names, no spaces), so indenting the file differently does not break it.
 */
public final class SignedJson {
    /** Larger documents are refused unread. */
    public static final int MAX_BYTES = 256 * 1024 * 1024;

    private static final String SIGNATURE = "signature";
    private static final String DOMAIN = "memwarden signed json 1\n";

    /**
     * What checking a document found.
     *
     * @param fingerprint of the key that the document names; empty if it names none
     * @param problem why it is not valid; empty if it is
     * @param content the whole document, to be believed only if it is valid
     */
    public record Checked(boolean valid, String fingerprint, String problem, ObjectNode content) {
        /** Whether it is valid and signed by that key. Case and separators in the fingerprint do not matter. */
        public boolean signedBy(String expected) {
            return valid && digits(fingerprint).equals(digits(expected));
        }

        private static String digits(String fingerprint) {
            return fingerprint.replaceAll("[\\s:-]", "").toLowerCase(Locale.ROOT);
        }
    }

    private SignedJson() {}

    /**
     * The document: {@code format}, {@code version}, the content's fields, then {@code signature}.
     *
     * @throws VaultException NOT_ALLOWED unless the keyring {@linkplain Keyring#canSign can sign}
     */
    public static String sign(Keyring keyring, String format, int version, ObjectNode content) {
        byte[] signingKey = keyring.secrets().requireSigningKey();
        ObjectNode draft = Json.object().put("format", format).put("version", version);
        draft.setAll(content);
        draft.putObject(SIGNATURE)
                .put("algorithm", "Ed25519")
                .put("publicKey", HexFormat.of().formatHex(keyring.secrets().verifyingKey))
                .put("fingerprint", keyring.fingerprint());
        // Signed as a reader will see it, since a double or a lone surrogate changes on its way through text.
        ObjectNode document = (ObjectNode) parse(Json.mapper().writeValueAsBytes(draft));
        String value = HexFormat.of().formatHex(Signatures.sign(signingKey, message(document)));
        document.withObjectProperty(SIGNATURE).put("value", value);
        return document.toPrettyString().replace("\r\n", "\n") + "\n";
    }

    /** Reads and checks a file, as {@link #verify(byte[], String, int)} does. */
    public static Checked verify(Path file, String format, int newestVersion) {
        try (InputStream in = Files.newInputStream(file)) {
            return Files.size(file) > MAX_BYTES
                    ? invalid("", "It is too large to be a signed document.")
                    : verify(in.readNBytes(MAX_BYTES), format, newestVersion);
        } catch (IOException e) {
            throw new VaultException(
                    VaultException.Reason.BAD_INPUT, "Could not read the file: " + PrivateFiles.describe(e) + ".", e);
        }
    }

    /**
     * Checks a document. One that is malformed, altered or of another format is reported, not thrown.
     *
     * @throws VaultException NEWER_VERSION if it is soundly signed but of a later version
     */
    public static Checked verify(byte[] bytes, String format, int newestVersion) {
        try {
            if (!(parse(bytes) instanceof ObjectNode document && document.get(SIGNATURE) instanceof ObjectNode)) {
                return invalid("", "It has no signature.");
            }
            return verify(document, format, newestVersion);
        } catch (JacksonException | NumberFormatException | ArithmeticException e) {
            return invalid("", "It is not valid JSON, or it repeats a field.");
        }
    }

    private static Checked verify(ObjectNode document, String format, int newestVersion) {
        ObjectNode unsigned = document.deepCopy();
        ObjectNode signature = unsigned.withObjectProperty(SIGNATURE);
        byte[] publicKey = hex(signature.get("publicKey"));
        byte[] value = hex(signature.remove("value"));
        String fingerprint = publicKey.length == 0 ? "" : Signatures.fingerprint(publicKey);
        if (!Signatures.verify(publicKey, message(unsigned), value)
                || !fingerprint.equals(signature.path("fingerprint").asString(""))) {
            return invalid(fingerprint, "It was altered after it was signed.");
        }
        if (!format.equals(document.path("format").asString(""))) {
            return invalid(fingerprint, "It is a signed document of another kind, not a " + format + ".");
        }
        if (document.path("version").asLong(Long.MAX_VALUE) > newestVersion) {
            throw new VaultException(
                    VaultException.Reason.NEWER_VERSION,
                    "A newer version of Memwarden wrote this document. Update Memwarden to check it.");
        }
        return new Checked(true, fingerprint, "", document);
    }

    private static Checked invalid(String fingerprint, String problem) {
        return new Checked(false, fingerprint, problem, Json.object());
    }

    private static byte[] hex(@Nullable JsonNode node) {
        return node != null && node.isString() && SlotFileReader.isHex(node.stringValue())
                ? HexFormat.of().parseHex(node.stringValue())
                : new byte[0];
    }

    private static JsonNode parse(byte[] bytes) {
        return Json.mapper()
                .reader()
                .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .readTree(bytes);
    }

    private static byte[] message(ObjectNode document) {
        StringBuilder text = new StringBuilder(DOMAIN);
        canonical(document, text);
        return Ciphers.utf8(text.toString());
    }

    private static void canonical(JsonNode node, StringBuilder out) {
        String separator = "";
        if (node.isObject()) {
            out.append('{');
            for (String name : new TreeSet<>(node.propertyNames())) {
                quote(name, out.append(separator));
                canonical(node.path(name), out.append(':'));
                separator = ",";
            }
            out.append('}');
        } else if (node.isArray()) {
            out.append('[');
            for (JsonNode item : node) {
                canonical(item, out.append(separator));
                separator = ",";
            }
            out.append(']');
        } else if (node.isString()) {
            quote(node.stringValue(), out);
        } else if (node.isNumber()) {
            BigDecimal number = node.decimalValue().stripTrailingZeros();
            out.append(Math.abs((long) number.scale()) <= 20 ? number.toPlainString() : number.toString());
        } else {
            out.append(node.isBoolean() ? String.valueOf(node.booleanValue()) : "null");
        }
    }

    /** Spelled out here, because a signature must outlive any change in a library's way of escaping. */
    private static void quote(String text, StringBuilder out) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < 0x20 || c > 0x7E || c == '"' || c == '\\') {
                out.append('\\').append('u').append(HexFormat.of().toHexDigits(c));
            } else {
                out.append(c);
            }
        }
        out.append('"');
    }
}
