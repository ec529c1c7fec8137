package dev.memwarden.engine.privacy.rights;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.privacy.ledger.IdentifierHashes;
import dev.memwarden.engine.privacy.search.Fields;
import dev.memwarden.engine.privacy.search.Preview;
import dev.memwarden.engine.privacy.subject.Clue;
import dev.memwarden.engine.privacy.subject.Subject;
import dev.memwarden.engine.privacy.subject.SubjectMatcher;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells of any memory whether one hold or restriction covers it. */
final class Coverage {
    private static final Set<Clue> BY_NAME = Set.of(Clue.FULL_NAME, Clue.INITIAL_AND_SURNAME);

    /**
     * The person whom a measure follows, as it is stored.
     *
     * @param namesakes keyed hashes of the accounts in which the search took the name for someone else's
     */
    record Person(
            List<String> names, List<String> emails, List<String> phones, List<String> userIds, Set<String> namesakes) {
        static Person of(Preview preview, IdentifierHashes hashes) {
            Subject subject = preview.subject();
            Set<String> namesakes = preview.possible().stream()
                    .filter(match -> match.clue() == Clue.NAMESAKE)
                    .map(match -> placeOf(match.memory().scope(), hashes))
                    .collect(Collectors.toSet());
            return new Person(subject.names(), subject.emails(), subject.phones(), subject.userIds(), namesakes);
        }

        Person without(Subject erased) {
            SubjectMatcher gone = new SubjectMatcher(erased);
            UnaryOperator<List<String>> rest = values -> values.stream()
                    .filter(value -> !erased.all().contains(value)
                            && gone.findCertain(value).isEmpty())
                    .toList();
            return new Person(
                    rest.apply(names), rest.apply(emails), rest.apply(phones), rest.apply(userIds), namesakes);
        }

        Subject subject() {
            return new Subject(names, emails, phones, userIds);
        }
    }

    private final IdentifierHashes hashes;
    private final Set<String> keys;
    private final String tenant;
    private final @Nullable SubjectMatcher matcher;
    private final Set<String> namesakes;

    /**
     * @param keys keyed hashes of accounts and first ids of memories, set apart by spaces
     * @param tenant a keyed hash of the one tenant concerned; empty for all
     */
    Coverage(IdentifierHashes hashes, String keys, String tenant, @Nullable Person person) {
        this.hashes = hashes;
        this.keys = Set.copyOf(List.of(keys.split(" ")));
        this.tenant = tenant;
        matcher = person == null ? null : new SubjectMatcher(person.subject());
        namesakes = person == null ? Set.of() : person.namesakes;
    }

    boolean includes(Memory memory) {
        Scope scope = memory.scope();
        if (keys.contains(memory.firstId())) {
            return true;
        }
        return (tenant.isEmpty() || tenant.equals(hashes.ofTenant(scope.tenant())))
                && (keys.contains(hashes.ofForm(Subject.Term.USER_ID, scope.user())) || namesPerson(memory));
    }

    private boolean namesPerson(Memory memory) {
        SubjectMatcher person = matcher;
        if (person == null) {
            return false;
        }
        String user = memory.scope().user();
        boolean nameCounts = !namesakes.contains(placeOf(memory.scope(), hashes));
        // An account whose id only resembles the person's is someone else's.
        return person.findCertain(user).stream()
                        .anyMatch(mention -> mention.clue() == Clue.EMAIL || mention.clue() == Clue.PHONE)
                || Stream.concat(
                                Stream.of(memory.text()),
                                Fields.of(memory).stream().filter(field -> !field.equals(user)))
                        .flatMap(text -> person.findCertain(text).stream())
                        .anyMatch(mention -> nameCounts || !BY_NAME.contains(mention.clue()));
    }

    private static String placeOf(Scope scope, IdentifierHashes hashes) {
        return hashes.ofTenant(scope.tenant()) + hashes.ofForm(Subject.Term.USER_ID, scope.user());
    }
}
