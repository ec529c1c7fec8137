package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.personal.subject.Lead;
import dev.memwarden.engine.personal.subject.Subject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The identifiers that an officer may add, to make what the search learned certain. */
final class Suggestions {
    private static final int MOST_OFFERED = 20;

    private Suggestions() {}

    static List<SearchResult.Suggestion> from(List<Learned> learned, Namesakes namesakes) {
        Stream<SearchResult.Suggestion> accounts = namesakes.likelyAccounts().stream()
                .map(account -> new SearchResult.Suggestion(Subject.Term.USER_ID, account.user()));
        return Stream.concat(
                        accounts,
                        learned.stream().filter(one -> !one.tooCommon()).flatMap(one -> of(one.lead()).stream()))
                .distinct()
                .limit(MOST_OFFERED)
                .toList();
    }

    private static Optional<SearchResult.Suggestion> of(Lead lead) {
        if (lead.isUnique()) {
            return Optional.of(new SearchResult.Suggestion(Subject.Term.OTHER, lead.identifier()));
        }
        Subject.Term term =
                switch (lead.kind()) {
                    case EMAIL -> Subject.Term.EMAIL;
                    case PHONE -> Subject.Term.PHONE;
                    case OTHER_NAME -> lead.value().contains(" ") ? Subject.Term.NAME : null;
                    default -> null;
                };
        return Optional.ofNullable(term).map(kind -> new SearchResult.Suggestion(kind, lead.value()));
    }
}
