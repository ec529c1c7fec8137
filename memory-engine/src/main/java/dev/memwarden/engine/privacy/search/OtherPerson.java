package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Someone who has the subject's name or a part of it, and may be another person. One decision can cover their matches.
 *
 * @param id stays the same from one search to the next
 * @param name as it is written
 * @param account where they write or are spoken of; null for someone with another name, who is the same everywhere
 * @param holdsAccount whether that account is their own
 */
public record OtherPerson(
        String id, String name, SearchResult.@Nullable Account account, boolean holdsAccount, List<Match> matches) {
    private static final String PART = "\\p{Lu}[\\p{L}\\p{M}'’]{1,30}+(?:-\\p{L}{1,30}+)?";
    private static final Pattern BEFORE = Pattern.compile("(?<![\\p{L}-])" + PART + " $");
    private static final Pattern AFTER = Pattern.compile("[ -]" + PART);
    private static final int REACH = 64;

    private record Key(String name, SearchResult.@Nullable Account account) {}

    /** Groups the matches that carry the name without being certain. */
    static List<OtherPerson> among(Subject subject, List<Match> matches) {
        Set<SearchResult.Account> holders = matches.stream()
                .filter(match -> match.clue() == Clue.OTHER_HOLDER)
                .map(match -> SearchResult.Account.of(match.memory()))
                .collect(Collectors.toSet());
        Set<SearchResult.Account> doubted = matches.stream()
                .filter(match -> match.clue() == Clue.NAMESAKE)
                .map(match -> SearchResult.Account.of(match.memory()))
                .collect(Collectors.toSet());
        Map<Key, List<Match>> groups = new LinkedHashMap<>();
        for (Match match : matches) {
            SearchResult.Account account = SearchResult.Account.of(match.memory());
            if (match.certain()
                    || match.clue() == Clue.BY_HAND
                    || !match.leads().isEmpty()) {
                continue;
            }
            if ((match.clue() == Clue.SHARED_NAME_PART || match.clue() == Clue.LONGER_NAME)
                    && !match.mentions().isEmpty()) {
                Set<String> names = match.mentions().stream()
                        .map(mention -> SubjectMatcher.fold(nameAt(match, mention)))
                        .collect(Collectors.toSet());
                if (names.size() == 1 || match.clue() == Clue.LONGER_NAME) {
                    groups.computeIfAbsent(new Key(SubjectMatcher.fold(nameOf(match)), null), any -> new ArrayList<>())
                            .add(match);
                }
            } else if (holders.contains(account) || doubted.contains(account)) {
                groups.computeIfAbsent(new Key("", account), any -> new ArrayList<>())
                        .add(match);
            }
        }
        return groups.entrySet().stream()
                .map(group -> {
                    SearchResult.Account account = group.getKey().account;
                    Match first = group.getValue().get(0);
                    String name = account == null
                            ? nameOf(first)
                            : subject.names().stream().findFirst().orElse("");
                    return new OtherPerson(
                            "person-" + first.memory().id().substring(0, 6),
                            name,
                            account,
                            holders.contains(account),
                            group.getValue());
                })
                .toList();
    }

    private static String nameOf(Match match) {
        return nameAt(
                match,
                match.mentions().stream()
                        .min(Comparator.comparing(Mention::clue))
                        .orElseThrow());
    }

    /** The mention with the capitalised word that makes it another name. */
    private static String nameAt(Match match, Mention mention) {
        String text = match.memory().text();
        Matcher after = AFTER.matcher(text).region(mention.end(), text.length());
        if (after.lookingAt()) {
            return text.substring(mention.start(), after.end());
        }
        Matcher before = BEFORE.matcher(text).region(Math.max(0, mention.start() - REACH), mention.start());
        return text.substring(before.find() ? before.start() : mention.start(), mention.end());
    }
}
