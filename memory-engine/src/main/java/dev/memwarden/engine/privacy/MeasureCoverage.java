package dev.memwarden.engine.privacy;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.text.Texts;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells of any memory whether one hold or restriction covers it. */
final class MeasureCoverage {

    /**
     * The person whom a measure follows, as it is stored.
     *
     * @param doubted the accounts, by keyed hash and with the kind of identifier, in which the search took one of these identifiers for someone else's
     */
    record Person(
            @JsonProperty("names") List<String> names,
            @JsonProperty("emails") List<String> emails,
            @JsonProperty("phones") List<String> phones,
            @JsonProperty("userIds") List<String> userIds,
            @JsonProperty("doubted") Set<String> doubted,
            @JsonProperty("others") @Nullable List<String> others) {
        static Person of(SearchResult preview, IdentifierHashes hashes) {
            Subject subject = preview.subject();
            SubjectMatcher matcher = new SubjectMatcher(subject);
            Set<String> doubted = preview.possible().stream()
                    .flatMap(match -> sightings(match.memory(), matcher, hashes))
                    .collect(Collectors.toSet());
            return new Person(
                    subject.names(), subject.emails(), subject.phones(), subject.userIds(), doubted, subject.others());
        }

        Person without(Subject erased) {
            SubjectMatcher gone = new SubjectMatcher(erased);
            UnaryOperator<List<String>> rest = values -> values.stream()
                    .filter(value -> !erased.all().contains(value)
                            && gone.findCertain(value).isEmpty())
                    .toList();
            return new Person(
                    rest.apply(names),
                    rest.apply(emails),
                    rest.apply(phones),
                    rest.apply(userIds),
                    doubted,
                    rest.apply(subject().others()).stream()
                            .filter(other -> !erased.others().contains(other))
                            .toList());
        }

        Subject subject() {
            return new Subject(names, emails, phones, userIds, null, Objects.requireNonNullElse(others, List.of()));
        }
    }

    private final IdentifierHashes hashes;
    private final Set<String> keys;
    private final String tenant;
    private final @Nullable SubjectMatcher matcher;
    private final Set<String> doubted;

    /**
     * @param keys keyed hashes of accounts and first ids of memories, set apart by spaces
     * @param tenant a keyed hash of the one tenant concerned; empty for all
     */
    MeasureCoverage(IdentifierHashes hashes, String keys, String tenant, @Nullable Person person) {
        this.hashes = hashes;
        this.keys = Set.copyOf(List.of(keys.split(" ")));
        this.tenant = tenant;
        matcher = person == null ? null : new SubjectMatcher(person.subject());
        doubted = person == null ? Set.of() : person.doubted;
    }

    boolean includes(Memory memory) {
        Scope scope = memory.scope();
        if (keys.contains(memory.firstId())) {
            return true;
        }
        return (tenant.isEmpty() || tenant.equals(hashes.ofTenant(scope.tenant())))
                && (keys.contains(hashes.ofForm(Subject.Term.USER_ID, scope.user()))
                        || (matcher != null
                                && sightings(memory, matcher, hashes).anyMatch(one -> !doubted.contains(one))));
    }

    /** For each certain mention of the person, the account and the kind of identifier. */
    private static Stream<String> sightings(Memory memory, SubjectMatcher person, IdentifierHashes hashes) {
        Scope scope = memory.scope();
        // An account whose id only resembles the person's name or id is someone else's.
        Stream<Mention> inAccountId = person.findCertain(scope.user()).stream()
                .filter(mention -> mention.clue() == Clue.EMAIL || mention.clue() == Clue.PHONE);
        Stream<Mention> elsewhere = Stream.concat(
                        Stream.of(memory.text()),
                        Fields.of(memory).stream().filter(field -> !field.equals(scope.user())))
                .flatMap(text -> person.findCertain(text).stream());
        return Stream.concat(inAccountId, elsewhere)
                .map(mention -> hashes.ofTenant(scope.tenant())
                        + hashes.ofForm(Subject.Term.USER_ID, scope.user())
                        + Texts.word(mention.clue()));
    }
}
