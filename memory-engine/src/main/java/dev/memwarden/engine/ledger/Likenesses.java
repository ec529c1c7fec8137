package dev.memwarden.engine.ledger;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.personal.subject.Lead;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What else an erased person was known by, for the write gate to hold.
 *
 * @param names whole names beside those that the officer gave
 * @param leads each with the accounts in which it points to them; none for all
 * @param texts those of possible matches that nothing but their conversation ties to them
 */
public record Likenesses(List<String> names, Map<Lead, Set<Scope>> leads, List<String> texts) {}
