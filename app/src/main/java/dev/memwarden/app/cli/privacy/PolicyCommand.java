package dev.memwarden.app.cli.privacy;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.Output;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.app.messages.Messages;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.approval.Act;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.privacy.PrivacySettings;
import dev.memwarden.engine.text.Texts;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "privacy", description = "Show or change the privacy policy: approval, masking, deadlines and letters.")
final class PolicyCommand extends VaultCommand {
    @Option(
            names = "--second-officer",
            arity = "1",
            paramLabel = "true|false",
            description = "Whether removing data for good takes two officers.")
    private @Nullable Boolean secondOfficer;

    @Option(
            names = "--second-officer-for-disclosures",
            arity = "1",
            paramLabel = "true|false",
            description = "Whether access packages and portable exports do as well.")
    private @Nullable Boolean disclosures;

    @Option(
            names = "--suppression-months",
            paramLabel = "N",
            description = "How long later erasures suppress a person.")
    private @Nullable Integer months;

    @Option(names = "--zone", paramLabel = "ZONE", description = "The time zone of deadlines, as Europe/Berlin.")
    private @Nullable ZoneId zone;

    @Option(
            names = "--country",
            paramLabel = "CODE",
            description = "Whose public holidays count, as DE, DE-BY or US-CA. Empty for none.")
    private @Nullable String country;

    @Option(
            names = "--holidays",
            split = ",",
            arity = "0..*",
            paramLabel = "DATE",
            description = "All further days off, as 2026-12-25.")
    private @Nullable Set<LocalDate> holidays;

    @Option(
            names = "--mask",
            split = ",",
            arity = "0..*",
            paramLabel = "TYPE",
            description = "All kinds to mask on writing, as credit_card. None clears it.")
    private @Nullable List<String> masked;

    @Option(
            names = "--detail",
            paramLabel = "KEY=TEXT",
            description =
                    "For letters: controller, contact, purposes, people, transfers, automated_decisions, authority. For the Article 30 record also: joint_controllers, representative, dpo, other_recipients, security, clients, processing.")
    private Map<String, String> details = new HashMap<>();

    @Override
    protected int run(Vault vault) {
        PrivacySettings old = vault.privacy().settings();
        Map<PrivacySettings.Detail, String> allDetails = new HashMap<>(old.details());
        details.forEach((key, text) -> allDetails.put(Texts.constant(PrivacySettings.Detail.class, key), text));
        PrivacySettings wanted = new PrivacySettings(
                Objects.requireNonNullElse(secondOfficer, old.secondOfficer()),
                Objects.requireNonNullElse(months, old.suppressionMonths()),
                Objects.requireNonNullElse(zone, old.zone()),
                Objects.requireNonNullElse(holidays, old.holidays()),
                masked == null
                        ? old.masked()
                        : masked.stream()
                                .map(word -> Texts.constant(PiiType.class, word))
                                .collect(Collectors.toSet()),
                allDetails,
                Objects.requireNonNullElse(country, old.country()));
        PrivacySettings now = secondOfficer == null && wanted.equals(old)
                ? old
                : vault.privacy().configure(wanted);
        if (now.secondOfficer() && !wanted.secondOfficer()) {
            out().note(Messages.ruleStaysOn());
        }
        if (Boolean.TRUE.equals(secondOfficer)) {
            vault.approvals().list().stream()
                    .filter(proposal -> proposal.act() == Act.END_RULE)
                    .forEach(proposal -> vault.approvals().reject(proposal.id()));
        }
        if (disclosures != null && vault.approvals().coverDisclosures(disclosures) != disclosures) {
            out().note("Disclosures take two officers until another officer agrees to end that.");
        }
        boolean covered = vault.approvals().coversDisclosures();
        out().json(PrivacyOutput.tree(now).put("secondOfficerForDisclosures", covered));
        out().line("Second officer: " + (now.secondOfficer() ? "required" : "not required")
                + (covered ? ", for disclosures too" : ""));
        out().line("Suppression: " + now.suppressionMonths() + " months");
        out().line("Time zone: " + now.zone() + "; public holidays of: "
                + (now.country().isEmpty() ? "no country" : now.country()) + "; further days off: "
                + listed(now.holidays()));
        out().line("Masked on writing: " + listed(now.masked()));
        Arrays.stream(PrivacySettings.Detail.values())
                .filter(detail -> !detail.onlyForRecord()
                        || detail == PrivacySettings.Detail.PEOPLE
                        || now.details().containsKey(detail))
                .forEach(detail -> out().line(Texts.word(detail) + ": " + now.detail(detail)));
        return ExitStatus.DONE;
    }

    private static String listed(Collection<?> values) {
        return values.isEmpty() ? "none" : values.stream().map(Output::cell).collect(Collectors.joining(", "));
    }
}
