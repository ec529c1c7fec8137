package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.personal.subject.Lead;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Something that a search learned of the person from the vault, and followed.
 *
 * @param evidence the memory from which it was learned
 * @param excerpt the words there that show it
 * @param onlyIn the accounts in which it points to the person; empty for all
 * @param matches how many memories hold it that are not certain matches anyway
 * @param tooCommon whether so many hold it that it cannot be this person's alone, and none is offered for it
 */
public record Learned(
        Lead lead, Memory evidence, String excerpt, Set<SearchResult.Account> onlyIn, int matches, boolean tooCommon) {
    Learned counting(int count, boolean common) {
        return new Learned(lead, evidence, excerpt, onlyIn, count, common);
    }

    Learned alsoIn(Set<SearchResult.Account> accounts) {
        Set<SearchResult.Account> both = onlyIn.isEmpty() || accounts.isEmpty()
                ? Set.of()
                : Stream.concat(onlyIn.stream(), accounts.stream()).collect(Collectors.toSet());
        return new Learned(lead, evidence, excerpt, both, matches, tooCommon);
    }

    boolean holdsIn(SearchResult.Account account) {
        return onlyIn.isEmpty() || onlyIn.contains(account);
    }
}
