package dev.memwarden.app.desktop.auditlog;

import dev.memwarden.app.desktop.kit.Words;
import dev.memwarden.engine.audit.AuditLog;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An audit entry in words for people. */
public final class AuditWords {
    private static final Map<String, String> ACTIONS = Map.ofEntries(
            Map.entry("memory.write", "Memory stored"),
            Map.entry("memory.remove", "Memory erased"),
            Map.entry("memory.add", "Memory added by an officer"),
            Map.entry("memory.correct", "Memory corrected"),
            Map.entry("memory.pin", "Memory pinned"),
            Map.entry("memory.unpin", "Memory unpinned"),
            Map.entry("memory.restrict", "Memory restricted"),
            Map.entry("memory.unrestrict", "Restriction lifted"),
            Map.entry("memory.delete", "Memory deleted"),
            Map.entry("memory.undelete", "Memory restored"),
            Map.entry("vault.create", "Vault created"),
            Map.entry("report.write", "Audit report written"));

    private AuditWords() {}

    /** An action that has no words of its own reads as "Key: rotate". */
    public static String action(String action) {
        return ACTIONS.getOrDefault(action, Words.sentence(action.replaceFirst("\\.", ": ")));
    }

    static String detail(AuditLog.Entry entry) {
        return Stream.of(entry.detail().split(" "))
                .filter(pair -> !pair.isEmpty())
                .map(pair ->
                        pair.replaceAll("(?<=[a-z])(?=[A-Z][a-z]+=)|_", " ").replace("=", ": "))
                .collect(Collectors.joining(", "));
    }
}
