package dev.memwarden.app.cli.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Looks for strings in files with none of the product's code, so that the product does not vouch for itself. */
final class ByteSearch {
    private static final int PAGE = 4096;
    private static final int CONTENT = PAGE - 80;
    private static final int SALT = 16;
    private static final int AROUND = 50;

    private ByteSearch() {}

    /** Each needle that the text holds, with what stands around it. */
    static List<String> inText(String text, List<String> needles) {
        String lower = text.toLowerCase(Locale.ROOT);
        return needles.stream()
                .map(lower::indexOf)
                .filter(at -> at >= 0)
                .map(at -> lower.substring(Math.max(0, at - AROUND), Math.min(lower.length(), at + AROUND))
                        .replaceAll("[\\p{Cc}\uFFFD]+", "~"))
                .toList();
    }

    /** In a file, or in all that lies in a folder, names included. */
    static List<String> inFiles(Path root, List<String> needles) throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> paths = Files.exists(root) ? Files.walk(root) : Stream.empty()) {
            for (Path path : paths.toList()) {
                byte[] bytes = Files.isRegularFile(path) ? Files.readAllBytes(path) : new byte[0];
                found.addAll(inText(path.getFileName() + "\n" + new String(bytes, StandardCharsets.UTF_8), needles));
            }
        }
        return found;
    }

    /** In every page of a closed vault's database, free ones too, and in its other files. */
    static List<String> inVault(Path folder, String rawKey, List<String> needles)
            throws IOException, GeneralSecurityException {
        assertThat(folder.resolve("vault.db-wal").toFile().length()).isZero();
        byte[] file = Files.readAllBytes(folder.resolve("vault.db"));
        SecretKeySpec key = new SecretKeySpec(HexFormat.of().parseHex(rawKey), "AES");
        Cipher cipher = Cipher.getInstance("AES/CBC/NoPadding");
        StringBuilder pages = new StringBuilder();
        for (int page = 0; page < file.length; page += PAGE) {
            int start = page == 0 ? SALT : 0;
            cipher.init(Cipher.DECRYPT_MODE, key, new IvParameterSpec(file, page + CONTENT, cipher.getBlockSize()));
            pages.append(new String(cipher.doFinal(file, page + start, CONTENT - start), StandardCharsets.UTF_8));
        }
        return Stream.concat(inText(pages.toString(), needles).stream(), inFiles(folder, needles).stream())
                .toList();
    }
}
