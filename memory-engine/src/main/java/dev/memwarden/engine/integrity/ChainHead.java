package dev.memwarden.engine.integrity;

import dev.memwarden.engine.audit.AuditLog;
import dev.memwarden.engine.keys.SignedJson;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.wiring.Engine;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** A signed note of where the audit log stood. Kept elsewhere, it shows a log cut short or a vault rolled back. */
final class ChainHead {
    private static final String FORMAT = "memwarden-chain-head";
    private static final int VERSION = 1;

    private ChainHead() {}

    static String export(Engine engine) {
        AuditLog.Head head = engine.db().write(sql -> {
            engine.audit().append(sql, "audit.head_export", "", Map.of());
            return engine.audit().head(sql);
        });
        return SignedJson.sign(
                engine.keyring(),
                FORMAT,
                VERSION,
                Json.object()
                        .put("vault", engine.keyring().vaultId())
                        .put("at", engine.clock().instant().toString())
                        .put("entry", head.number())
                        .put("hash", head.hash()));
    }

    static void check(Engine engine, Sql sql, SignedJson.Checked signed, Consumer<String> problems) {
        if (!signed.valid()) {
            problems.accept("The chain head cannot be believed. " + signed.problem());
            return;
        }
        if (!signed.signedBy(engine.keyring().fingerprint())) {
            problems.accept(
                    "The chain head was signed by another vault. Either it is the wrong file, or this vault was swapped.");
            return;
        }
        var head = new AuditLog.Head(
                signed.content().path("entry").asLong(0),
                signed.content().path("hash").asString(""));
        long length = engine.audit().head(sql).number();
        if (length < head.number()) {
            problems.accept(
                    "The audit log had " + head.number() + " entries when the chain head was exported, and now has "
                            + length + ": it was cut short, or the vault was rolled back.");
        } else if (!engine.audit().holds(sql, head)) {
            problems.accept(
                    "Audit entry " + head.number()
                            + " is not the one in the chain head: the log was cut short or the vault rolled back, and then used again.");
        }
    }

    static SignedJson.Checked read(Path file) {
        return SignedJson.verify(file, FORMAT, VERSION);
    }
}
