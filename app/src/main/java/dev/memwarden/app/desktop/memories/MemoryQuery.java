package dev.memwarden.app.desktop.memories;

import dev.memwarden.app.desktop.kit.table.RowSource;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.Listing;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.browse.MemoryFilter.Facet;
import dev.memwarden.engine.browse.MemoryOrder;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the Memories table shows.
 *
 * @param order null for the natural one: newest first, or closest in meaning first
 */
record MemoryQuery(MemoryFilter filter, @Nullable MemoryOrder order) {
    RowSource<Memory> rows(Vault vault) {
        if (filter.get(Facet.MEANING) != null && order == null) {
            return RowSource.of(() -> vault.memories().nearest(filter));
        }
        Listing listing = vault.memories().listing(filter, order == null ? MemoryOrder.NEWEST_FIRST : order);
        return new RowSource<>() {
            @Override
            public long count() {
                return listing.recount();
            }

            @Override
            public List<Memory> page(long offset, int limit) {
                return listing.page(offset, limit);
            }

            @Override
            public void forEach(Consumer<Memory> visitor) {
                vault.memories().forEach(filter, visitor);
            }
        };
    }
}
