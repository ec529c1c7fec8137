package dev.memwarden.app.desktop.auditlog;

import dev.memwarden.app.desktop.kit.table.RowSource;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.audit.AuditLog;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads and verifies the audit log. Call it off the UI thread. */
public final class AuditLogModel {
    /** The actors and the requests' references are by id. */
    record Choices(List<String> actions, Map<String, String> actors, Map<String, String> requests) {}

    /** The last entry that was checked, and what is wrong with the chain up to it. */
    record Verdict(AuditLog.Head head, List<String> problems) {}

    private final Vault vault;

    public AuditLogModel(Vault vault) {
        this.vault = vault;
    }

    Choices choices() {
        return new Choices(
                vault.audit().actions(),
                vault.keys().names(),
                vault.privacy().requests().references());
    }

    RowSource<AuditLog.Entry> entries(AuditLog.Filter filter) {
        return new Entries(vault.audit(), filter);
    }

    boolean isAboutAMemory(AuditLog.Entry entry) {
        return vault.memories().get(entry.subject()).isPresent();
    }

    Verdict verify(Progress progress) {
        return new Verdict(vault.audit().head(), vault.audit().verify(progress));
    }

    private record Entries(AuditLog log, AuditLog.Filter filter) implements RowSource<AuditLog.Entry> {
        @Override
        public long count() {
            return log.count(filter);
        }

        @Override
        public List<AuditLog.Entry> page(long offset, int limit) {
            return log.page(filter, offset, limit);
        }

        @Override
        public void forEach(Consumer<AuditLog.Entry> visitor) {
            log.forEach(filter, visitor);
        }
    }
}
