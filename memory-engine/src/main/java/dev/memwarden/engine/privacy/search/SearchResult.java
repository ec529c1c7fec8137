package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.sources.SourceTrace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a search for a subject found.
 *
 * @param matches by tenant and account, then in the order of storing
 * @param suggestions identifiers found next to known ones, which may be the subject's too
 * @param searched how many memories were read
 * @param position the newest memory that the search saw
 * @param inSources where the sources hold the person outside the matches, and what of them could not be searched
 * @param learned what the search learned of the person, and followed
 * @param unlisted how many memories are left out because only a common part of the name ties them to the person
 */
public record SearchResult(
        Subject subject,
        List<Match> matches,
        List<Suggestion> suggestions,
        long searched,
        long position,
        List<SourceTrace> inSources,
        List<Learned> learned,
        int unlisted) {
    public SearchResult(
            Subject subject, List<Match> matches, List<Suggestion> suggestions, long searched, long position) {
        this(subject, matches, suggestions, searched, position, List.of(), List.of(), 0);
    }

    public SearchResult withSources(List<SourceTrace> traces) {
        return new SearchResult(subject, matches, suggestions, searched, position, traces, learned, unlisted);
    }

    /**
     * With a memory that the officer knows to be about the person, as a possible match.
     *
     * @throws VaultException if it is in another tenant than the one searched
     */
    public SearchResult adding(Memory memory) {
        if (matches.stream().anyMatch(match -> match.memory().id().equals(memory.id()))) {
            return this;
        }
        if (subject.tenant() != null && !subject.tenant().equals(memory.scope().tenant())) {
            throw VaultException.badInput("A memory that was named is in another tenant than the one being searched.");
        }
        List<Match> more = Stream.concat(matches.stream(), Stream.of(new Match(memory, Clue.BY_HAND, List.of())))
                .toList();
        return new SearchResult(subject, more, suggestions, searched, position, inSources, learned, unlisted);
    }

    /** The namesakes and relatives among the possible matches. */
    public List<OtherPerson> otherPeople() {
        return OtherPerson.among(subject, matches);
    }

    /** Whether the vault and every source were searched, and none has the person. */
    public boolean foundNothing() {
        return matches.isEmpty() && inSources.isEmpty();
    }

    /** A further search term. */
    public record Suggestion(Subject.Term term, String value) {}

    /** One user of one tenant. */
    public record Account(String tenant, String user) {
        public static Account of(Memory memory) {
            return new Account(memory.scope().tenant(), memory.scope().user());
        }
    }

    public List<Match> certain() {
        return matches.stream().filter(Match::certain).toList();
    }

    public List<Match> possible() {
        return matches.stream().filter(match -> !match.certain()).toList();
    }

    public Map<Account, List<Match>> byAccount() {
        return matches.stream()
                .collect(Collectors.groupingBy(
                        match -> Account.of(match.memory()), LinkedHashMap::new, Collectors.toList()));
    }
}
