package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.store.Sql;
import java.util.List;
import java.util.Map;

/** Who has been served some memories, according to the served log. */
public final class Recipients {
    /**
     * An agent, and how often it was served.
     *
     * @param host the id that its key slot has as a source, if it is a host's
     */
    public record Recipient(String agent, String host, long times) {}

    private final Keyring keyring;
    private final SourceRegistry sources;

    public Recipients(Keyring keyring, SourceRegistry sources) {
        this.keyring = keyring;
        this.sources = sources;
    }

    public List<Recipient> of(Sql sql, List<String> memoryIds) {
        Map<String, String> slots = keyring.names();
        return sql.list(
                "SELECT coalesce(served.agent, 'default'), actor, count(*) FROM memory JOIN served ON served.memory = memory.row"
                        + " WHERE id IN " + Sql.LIST + " GROUP BY 1, 2",
                row -> new Recipient(
                        row.getString(1),
                        sources.idOf(SourceRegistry.HOST, slots.getOrDefault(row.getString(2), "")),
                        row.getLong(3)),
                memoryIds);
    }
}
