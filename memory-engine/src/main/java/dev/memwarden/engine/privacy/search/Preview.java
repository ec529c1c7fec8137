package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.privacy.subject.Subject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a search for a subject found.
 *
 * @param matches by tenant and account, then in the order of storing
 * @param suggestions identifiers found next to known ones, which may be the subject's too
 * @param searched how many memories were read
 * @param position the newest memory that the search saw
 */
public record Preview(
        Subject subject, List<Match> matches, List<Suggestion> suggestions, long searched, long position) {
    /** A further search term. */
    public record Suggestion(Subject.Term term, String value) {}

    /** One user of one tenant. */
    public record Account(String tenant, String user) {}

    public List<Match> certain() {
        return matches.stream().filter(Match::certain).toList();
    }

    public List<Match> possible() {
        return matches.stream().filter(match -> !match.certain()).toList();
    }

    public Map<Account, List<Match>> byAccount() {
        return matches.stream()
                .collect(Collectors.groupingBy(
                        match -> new Account(
                                match.memory().scope().tenant(),
                                match.memory().scope().user()),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }
}
