package dev.memwarden.app.cli;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Vault;
import java.util.List;

/** Prints memories as a table, or as JSON Lines. */
public final class MemoryListing {
    private MemoryListing() {}

    public static void print(Output out, Vault vault, List<Memory> memories) {
        if (out.isJson()) {
            memories.forEach(memory -> out.json(MemoryJson.of(vault, memory)));
        }
        out.table(
                List.of("ID", "WHEN (UTC)", "USER", "KIND", "STATUS", "TRUST", "TEXT"),
                memories,
                memory -> List.of(
                        memory.id(),
                        memory.time(),
                        memory.scope().user(),
                        memory.kind(),
                        memory.status(),
                        memory.trust(),
                        memory.text()));
    }
}
