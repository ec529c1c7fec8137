package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.ledger.Likenesses;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Lead;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Subject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks from a search what is to be held when it comes again. */
public final class LastingLeads {
    private LastingLeads() {}

    /**
     * A lead lasts unless the officer found it to be someone else's. One that many people could go by lasts only in the
     * accounts that used it for this person, and a role, which passes to a successor, only if a memory was erased for it.
     *
     * @param erased the ids of the memories that go
     * @param someoneElses whether the officer kept a match as being about another person
     */
    public static Likenesses of(SearchResult preview, Set<String> erased, Predicate<Match> someoneElses) {
        Subject subject = preview.subject();
        Map<Lead, Set<Scope>> leads = new HashMap<>();
        subject.leads().forEach(lead -> leads.put(lead, Set.of()));
        for (Learned one : preview.learned()) {
            List<Match> offered = preview.possible().stream()
                    .filter(match -> match.leads().contains(one.lead()))
                    .toList();
            List<Match> gone = offered.stream()
                    .filter(match -> erased.contains(match.memory().id()))
                    .toList();
            boolean refuted = !erased.contains(one.evidence().id())
                    && preview.matches().stream()
                            .anyMatch(match -> match.memory().equals(one.evidence())
                                    && (!match.certain() || someoneElses.test(match)));
            boolean unconfirmed = gone.isEmpty()
                    && (refuted
                            || offered.stream().anyMatch(someoneElses)
                            || one.lead().kind() == Lead.Kind.DESCRIPTION);
            if (!one.tooCommon() && !unconfirmed) {
                Stream<Memory> using = Stream.concat(
                        Stream.of(one.evidence()),
                        offered.stream().filter(someoneElses.negate()).map(Match::memory));
                leads.put(
                        one.lead(),
                        isTheirsAlone(one.lead())
                                ? Set.of()
                                : using.map(LastingLeads::accountOf).collect(Collectors.toSet()));
            }
        }
        List<String> names = leads.keySet().stream()
                .flatMap(lead -> lead.namesWith(subject.names()).stream())
                .toList();
        addGivenNames(preview, erased, leads);
        List<String> texts = preview.possible().stream()
                .filter(match -> match.clue() == Clue.PRONOUN
                        && match.memory().origin() != Origin.AGENT
                        && !someoneElses.test(match))
                .map(match -> match.memory().text())
                .toList();
        return new Likenesses(names, leads, texts);
    }

    /** Where the officer erased a memory for a given name alone, that account calls the person so. */
    private static void addGivenNames(SearchResult preview, Set<String> erased, Map<Lead, Set<Scope>> leads) {
        Map<Lead, Set<Scope>> accounts = new HashMap<>();
        for (Match match : preview.possible()) {
            for (Mention mention : erased.contains(match.memory().id()) ? match.mentions() : List.<Mention>of()) {
                if (mention.clue() == Clue.GIVEN_NAME || mention.clue() == Clue.NICKNAME) {
                    Lead name = new Lead(
                            Lead.Kind.NICKNAME, match.memory().text().substring(mention.start(), mention.end()));
                    accounts.computeIfAbsent(name, any -> new HashSet<>()).add(accountOf(match.memory()));
                }
            }
        }
        accounts.forEach(leads::putIfAbsent);
    }

    private static boolean isTheirsAlone(Lead lead) {
        return switch (lead.kind()) {
            case RELATION, DESCRIPTION -> false;
            case NICKNAME, OTHER_NAME -> lead.value().contains(" ");
            default -> true;
        };
    }

    private static Scope accountOf(Memory memory) {
        return Scope.ofUser(memory.scope().user()).withTenant(memory.scope().tenant());
    }
}
