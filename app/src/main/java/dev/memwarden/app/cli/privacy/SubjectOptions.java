package dev.memwarden.app.cli.privacy;

import dev.memwarden.app.cli.ScopeOptions;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.personal.subject.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The identifiers by which a person is known. */
final class SubjectOptions {
    @Option(names = "--name", paramLabel = "NAME", description = "A full name or alias. Repeatable.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--email", paramLabel = "ADDRESS", description = "Repeatable.")
    private List<String> emails = new ArrayList<>();

    @Option(names = "--phone", paramLabel = "NUMBER", description = "Best with its country code. Repeatable.")
    private List<String> phones = new ArrayList<>();

    @Option(names = "--user-id", paramLabel = "ID", description = "An account of theirs. Repeatable.")
    private List<String> userIds = new ArrayList<>();

    @Option(
            names = "--other",
            paramLabel = "KIND=VALUE",
            description =
                    "Any other identifier, such as customer-number=C-1042 or date-of-birth=1988-03-14. Repeatable.")
    private List<String> others = new ArrayList<>();

    boolean anyGiven() {
        return !new Subject(names, emails, phones, userIds, null, others).all().isEmpty();
    }

    /** These identifiers, added to those that are known already. Of the scope options, only the tenant narrows. */
    Subject over(Subject known, ScopeOptions scope) {
        MemoryFilter filter = scope.filter();
        if (filter.values().keySet().stream().anyMatch(facet -> facet != MemoryFilter.Facet.TENANT)) {
            throw VaultException.badInput(
                    "Only --tenant narrows a search for a person. For their account, give --user-id.");
        }
        String tenant = filter.get(MemoryFilter.Facet.TENANT);
        return new Subject(
                        both(known.names(), names),
                        both(known.emails(), emails),
                        both(known.phones(), phones),
                        both(known.userIds(), userIds),
                        null,
                        both(known.others(), others))
                .inTenant(tenant == null ? known.tenant() : tenant);
    }

    private static List<String> both(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
