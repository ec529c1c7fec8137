package dev.memwarden.app.desktop.memories;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.audit.AuditLog;
import dev.memwarden.engine.browse.Memories;
import dev.memwarden.engine.read.Serving;
import dev.memwarden.engine.screening.TrustScore;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that the detail pane tells of one memory, read in one go off the UI thread. */
record Story(
        Memory memory,
        @Nullable String sourceName,
        @Nullable String place,
        List<Memories.Relative> parents,
        List<Memories.Relative> children,
        List<Memory> versions,
        List<AuditLog.Entry> decisions,
        List<Finding> findings,
        TrustScore score,
        List<Serving> servings,
        List<Memory> conversation,
        Map<String, String> actors) {
    private static final int TURNS_AROUND = 4;

    static Story of(Vault vault, String id) {
        Memories memories = vault.memories();
        Memory memory = memories.get(id)
                .orElseThrow(() -> new VaultException(VaultException.Reason.NOT_FOUND, "This memory has been erased."));
        return new Story(
                memory,
                memory.source() == null ? null : memories.sourceNames().get(memory.source()),
                memory.source() == null ? null : vault.sources().placesOf(id).get(memory.source()),
                memories.parents(id),
                memories.children(id),
                memories.history(id),
                vault.audit().about(id),
                vault.trust().findings(id),
                vault.trust().explain(id),
                vault.recall().servings(id),
                memory.tier() == Tier.EPISODIC ? memories.conversation(id, TURNS_AROUND) : List.of(),
                vault.keys().names());
    }

    String nameOf(String actor) {
        return actors.getOrDefault(actor, "A removed key");
    }
}
