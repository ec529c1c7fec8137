package dev.memwarden.engine.keys;

import java.io.StringWriter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Collectors;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Formats {@code keys.json}: one slot a line, and last the SHA-256 of every byte before it. */
final class SlotFileWriter {
    private SlotFileWriter() {}

    static byte[] format(SlotFile file) {
        String slots = file.slots().stream().map(SlotFileWriter::slot).collect(Collectors.joining(",\n    "));
        String body = "{\n  \"format\": \"" + SlotFile.FORMAT + "\",\n  \"version\": " + SlotFile.VERSION
                + ",\n  \"vault\": \"" + file.vaultId() + "\",\n  \"generation\": " + file.generation()
                + ",\n  \"slots\": [\n    " + slots + "\n  ],\n  \"signature\": \"" + file.signature()
                + "\",\n  \"checksum\": \"";
        return Ciphers.utf8(
                body + HexFormat.of().formatHex(Ciphers.sha256(Ciphers.utf8(body))) + SlotFileReader.ENDING);
    }

    private static String slot(KeySlot slot) {
        StringWriter line = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), line)) {
            json.writeStartObject()
                    .writeStringProperty("id", slot.id())
                    .writeStringProperty("kind", slot.kind().name().toLowerCase(Locale.ROOT))
                    .writeNumberProperty("createdAt", slot.createdAt())
                    .writeNumberProperty("revokedAt", slot.revokedAt())
                    .writeStringProperty("label", slot.label())
                    .writeStringProperty("publicKey", slot.publicKey())
                    .writeStringProperty("envelope", slot.envelope())
                    .writeArrayPropertyStart("locks");
            slot.locks().forEach(lock -> write(json, lock));
            json.writeEndArray().writeEndObject();
        }
        return line.toString();
    }

    private static void write(JsonGenerator json, SecretLock lock) {
        json.writeStartObject().writeStringProperty("kdf", lock.takesPassphrase() ? "argon2id" : "hkdf-sha256");
        if (lock.takesPassphrase()) {
            json.writeNumberProperty("memoryKib", lock.memoryKib())
                    .writeNumberProperty("passes", lock.passes())
                    .writeNumberProperty("lanes", lock.lanes());
        }
        json.writeStringProperty("salt", lock.salt())
                .writeStringProperty("wrapped", lock.wrapped())
                .writeEndObject();
    }
}
