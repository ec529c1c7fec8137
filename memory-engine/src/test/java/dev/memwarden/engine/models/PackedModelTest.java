package dev.memwarden.engine.models;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackedModelTest {
    @Test
    void aFlippedBitInAJarIsNamed(@TempDir Path folder) throws IOException {
        Path jar = folder.resolve("my models.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            out.setLevel(Deflater.NO_COMPRESSION);
            out.putNextEntry(new ZipEntry("a/head.onnx"));
            out.write(new byte[4000]);
        }
        URL file = URI.create("jar:" + jar.toUri() + "!/a/head.onnx").toURL();
        PackedModel.check("head", file);

        byte[] bytes = Files.readAllBytes(jar);
        bytes[2000] ^= 1;
        Files.write(jar, bytes);
        assertThatThrownBy(() -> PackedModel.check("head", file)).hasMessageContainingAll("head", "damaged in its jar");
    }
}
