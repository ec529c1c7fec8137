package dev.memwarden.app.desktop.memories;

import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.browse.MemoryOrder;
import org.jspecify.annotations.Nullable;

/**
 * What the Memories table shows.
 *
 * @param order null for the natural one: newest first, or closest in meaning first
 */
record MemoryQuery(MemoryFilter filter, @Nullable MemoryOrder order) {}
