package dev.memwarden.engine.recall;

import dev.memwarden.engine.embed.Chunk;
import java.util.List;

/** What the indexes need of a draft, worked out before the lock is taken. */
public record IndexEntry(List<Chunk> chunks) {}
