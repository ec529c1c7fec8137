package dev.memwarden.engine.integrity;

import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.audit.AuditLog;
import dev.memwarden.engine.files.OutputFiles;
import dev.memwarden.engine.files.ProtectedFile;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.keys.SignedJson;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Json;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.function.Consumer;

/** A signed note of where the audit log stood. Kept elsewhere, it shows a log cut short or a vault rolled back. */
public final class ChainHead {
    private static final String FORMAT = "memwarden-chain-head";
    private static final int VERSION = 1;

    private final Database db;
    private final AuditChain audit;
    private final Keyring keyring;
    private final OutputFiles outputs;
    private final Clock clock;

    public ChainHead(Database db, AuditChain audit, Keyring keyring, OutputFiles outputs, Clock clock) {
        this.db = db;
        this.audit = audit;
        this.keyring = keyring;
        this.outputs = outputs;
        this.clock = clock;
    }

    void export(Caller.Officer officer, Path file) {
        ProtectedFile head = ProtectedFile.newest(ProtectedFile.Kind.CHAIN_HEAD, keyring.vaultId());
        outputs.check(file, head);
        outputs.write(file, head, sign(officer));
    }

    private String sign(Caller.Officer officer) {
        var head = db.write(officer, sql -> {
            audit.append(sql, "audit.head_export", "", Map.of());
            return audit.head(sql);
        });
        return SignedJson.sign(
                keyring,
                FORMAT,
                VERSION,
                Json.object()
                        .put("vault", keyring.vaultId())
                        .put("at", clock.instant().toString())
                        .put("entry", head.number())
                        .put("hash", head.hash()));
    }

    void check(Sql sql, SignedJson.Checked signed, Consumer<String> problems) {
        if (!signed.valid()) {
            problems.accept("The chain head cannot be believed. " + signed.problem());
            return;
        }
        if (!signed.signedBy(keyring.fingerprint())) {
            problems.accept(
                    "The chain head was signed by another vault. Either it is the wrong file, or this vault was swapped.");
            return;
        }
        var head = new AuditLog.Head(
                signed.content().path("entry").asLong(0),
                signed.content().path("hash").asString(""));
        long length = audit.head(sql).number();
        if (length < head.number()) {
            problems.accept(
                    "The audit log had " + head.number() + " entries when the chain head was exported, and now has "
                            + length + ": it was cut short, or the vault was rolled back.");
        } else if (!audit.holds(sql, head)) {
            problems.accept(
                    "Audit entry " + head.number()
                            + " is not the one in the chain head: the log was cut short or the vault rolled back, and then used again.");
        }
    }

    static SignedJson.Checked read(Path file) {
        return SignedJson.verify(file, FORMAT, VERSION);
    }
}
