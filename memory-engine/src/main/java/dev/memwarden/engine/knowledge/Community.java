package dev.memwarden.engine.knowledge;

import java.util.List;

/**
 * Entities that have more to do with each other than with the rest. It is computed when asked for and never stored.
 *
 * @param members the best connected first
 * @param triples the facts that the summary is drawn from
 */
public record Community(List<Entity> members, String summary, List<Triple> triples) {}
