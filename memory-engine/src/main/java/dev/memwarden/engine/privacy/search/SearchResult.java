package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.sources.SourceTrace;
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
 * @param inSources where the sources hold the person outside the matches, and what of them could not be searched
 */
public record SearchResult(
        Subject subject,
        List<Match> matches,
        List<Suggestion> suggestions,
        long searched,
        long position,
        List<SourceTrace> inSources) {
    public SearchResult(
            Subject subject, List<Match> matches, List<Suggestion> suggestions, long searched, long position) {
        this(subject, matches, suggestions, searched, position, List.of());
    }

    public SearchResult withSources(List<SourceTrace> traces) {
        return new SearchResult(subject, matches, suggestions, searched, position, traces);
    }

    /** Whether the vault and every source were searched, and none has the person. */
    public boolean foundNothing() {
        return matches.isEmpty() && inSources.isEmpty();
    }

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
