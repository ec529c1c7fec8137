package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Keeps a common given name from burying the real matches. */
final class WeakMatches {
    private static final int ALWAYS_LISTED = 5;

    private static final List<Clue> WEAK =
            List.of(Clue.SHARED_NAME_PART, Clue.INITIALS, Clue.NICKNAME, Clue.GIVEN_NAME);

    private WeakMatches() {}

    /**
     * Drops, if they would outnumber the others, the memories that name someone else, and those that have only the given
     * name or initials in an account that never names the person. If nothing better was found, all stay.
     *
     * @return how many were dropped
     */
    static int drop(Subject subject, Map<Long, Found> found) {
        List<Found> strong = found.values().stream()
                .filter(one -> !WEAK.contains(one.best()) && one.best() != Clue.PRONOUN)
                .toList();
        if (strong.isEmpty()
                || subject.names().stream()
                        .anyMatch(name -> name.codePoints().allMatch(Character::isLetter) && name.charAt(0) < 0xE00)) {
            return 0;
        }
        Set<SearchResult.Account> knowing = strong.stream().map(Found::account).collect(Collectors.toSet());
        List<Found> weak = found.values().stream()
                .filter(one -> one.best() == Clue.SHARED_NAME_PART
                        || (WEAK.contains(one.best()) && !knowing.contains(one.account())))
                .filter(one -> one.clues.stream().allMatch(WEAK::contains))
                .toList();
        int before = found.size();
        // The commonest word goes first, so that a rare surname or short form stays.
        List<List<Found>> byWord = weak.stream()
                .collect(Collectors.groupingBy(WeakMatches::wordOf, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.<List<Found>>comparingInt(List::size).reversed())
                .toList();
        int left = weak.size();
        for (List<Found> group : byWord) {
            if (left > Math.max(ALWAYS_LISTED, strong.size() / 2)) {
                group.forEach(one -> found.remove(one.row.row()));
                left -= group.size();
            }
        }
        int dropped = before - found.size();
        found.values().removeIf(one -> one.best() == Clue.PRONOUN && !found.containsKey(one.follows));
        return dropped;
    }

    private static String wordOf(Found one) {
        return one.best()
                + one.mentions.stream()
                        .findFirst()
                        .map(mention ->
                                SubjectMatcher.fold(one.memory().text().substring(mention.start(), mention.end())))
                        .orElse("");
    }
}
