package dev.memwarden.app.documents;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.privacy.PrivacySettings;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.text.Texts;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of a template's fields. Each is worked out only if it is used, and refuses if it would not be true. */
final class LetterFields {
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("d MMMM uuuu", Locale.ENGLISH);

    private final Vault vault;
    private final PrivacySettings settings;
    private final Map<String, Supplier<String>> fields = new TreeMap<>();

    LetterFields(Vault vault) {
        this.vault = vault;
        settings = vault.privacy().settings();
        for (PrivacySettings.Detail detail : PrivacySettings.Detail.values()) {
            fields.put(Texts.word(detail), () -> settings.detail(detail));
        }
        fields.put("today", () -> DATE.format(vault.privacy().requests().today()));
        fields.put("officer", () -> vault.actor().name());
    }

    Map<String, Supplier<String>> about(Requests.Standing standing, String person) {
        Request request = standing.request();
        Request.Intake intake = request.intake();
        fields.put(
                "person",
                () -> person.isBlank()
                        ? intake.subject().names().stream().findFirst().orElse("[the person's name]")
                        : person);
        fields.put("reference", intake::reference);
        fields.put("right", () -> Texts.word(intake.right()));
        fields.put(
                "law",
                () -> intake.law() == Law.GDPR
                        ? "Article " + intake.right().article() + " of the GDPR"
                        : "the California Consumer Privacy Act");
        fields.put("received", () -> DATE.format(intake.received()));
        fields.put("due", () -> DATE.format(standing.deadline().due()));
        fields.put("extension_reason", () -> required(request.extension(), "This request has not been extended."));
        fields.put("refusal_reason", () -> required(closingNote(request, true), "This request has not been refused."));
        fields.put("outcome", () -> outcome(request));
        return fields;
    }

    Map<String, Supplier<String>> aboutVault(Progress progress) {
        fields.put(
                "data",
                () -> joined(
                        vault.privacy().inventory().totals(MemoryFilter.ALL, progress).keySet().stream()
                                .map(PiiType::label),
                        "none detected"));
        fields.put(
                "agents",
                () -> joined(
                        vault.memories().countBy(MemoryFilter.Facet.AGENT, MemoryFilter.ALL).keySet().stream(),
                        "none"));
        fields.put(
                "retention",
                () -> joined(
                        vault.privacy().retention().rules().stream()
                                .map(rule -> rule.days() + " days for " + rule.covers()),
                        "no retention rule is set"));
        fields.put("masked", () -> joined(settings.masked().stream().map(PiiType::label), "none"));
        fields.put("second_officer", () -> settings.secondOfficer() ? "required" : "not required");
        return fields;
    }

    private String outcome(Request request) {

        return vault.privacy()
                .certificates()
                .find(request.id())
                .map(certificate -> certificate.summary()
                        + certificate
                                .newestCopy()
                                .map(
                                        at -> " Backups or exports made up to "
                                                + DATE.format(at.atZone(settings.zone()))
                                                + " may still hold the data. If a backup is restored, the erasure is applied again before it is used.")
                                .orElse(""))
                .orElseGet(() -> required(closingNote(request, false), "This request has not been completed."));
    }

    private static @Nullable String closingNote(Request request, boolean refused) {
        Request.Closing closing = request.closing();
        return closing != null && closing.refused() == refused ? closing.note() : null;
    }

    private static String required(@Nullable String value, String otherwise) {
        if (value == null) {
            throw VaultException.badInput(otherwise);
        }
        return value;
    }

    private static String joined(Stream<String> items, String ifNone) {
        String joined = items.collect(Collectors.joining("; "));
        return joined.isEmpty() ? ifNone : joined;
    }
}
