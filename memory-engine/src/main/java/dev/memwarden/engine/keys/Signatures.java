package dev.memwarden.engine.keys;

import java.util.HexFormat;
import java.util.StringJoiner;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** Ed25519. */
final class Signatures {
    private static final int FINGERPRINT_BYTES = 16;

    private Signatures() {}

    static byte[] publicHalf(byte[] privateKey) {
        return new Ed25519PrivateKeyParameters(privateKey).generatePublicKey().getEncoded();
    }

    static byte[] sign(byte[] privateKey, byte[] message) {
        byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
        Ed25519.sign(privateKey, 0, message, 0, message.length, signature, 0);
        return signature;
    }

    static boolean verify(byte[] publicKey, byte[] message, byte[] signature) {
        return publicKey.length == Ed25519.PUBLIC_KEY_SIZE
                && signature.length == Ed25519.SIGNATURE_SIZE
                && Ed25519.verify(signature, 0, publicKey, 0, message, 0, message.length);
    }

    /** The first 128 bits of the key's SHA-256, in groups that can be read out. */
    static String fingerprint(byte[] publicKey) {
        String hex = HexFormat.of().formatHex(Ciphers.sha256(publicKey), 0, FINGERPRINT_BYTES);
        StringJoiner groups = new StringJoiner("-");
        for (int at = 0; at < hex.length(); at += 4) {
            groups.add(hex.substring(at, at + 4));
        }
        return groups.toString();
    }
}
