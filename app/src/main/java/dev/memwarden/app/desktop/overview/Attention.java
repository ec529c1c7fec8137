package dev.memwarden.app.desktop.overview;

import dev.memwarden.app.desktop.kit.text.Words;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.approval.Proposal;
import dev.memwarden.engine.audit.Copy;
import dev.memwarden.engine.health.Alert;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.threats.Threats;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What waits for a person, for the Overview, the sidebar's counts and the status bar. */
public record Attention(
        long openThreats,
        List<Requests.Standing> openRequests,
        long unfinishedErasures,
        List<Proposal> proposals,
        long staleLedgers,
        List<Alert> alerts,
        Map<String, String> sourceNames,
        @Nullable Instant lastVerified,
        @Nullable Instant lastBackup) {
    /** Reads the vault, so call it off the UI thread. */
    public static Attention of(Vault vault) {
        List<Alert> alerts = vault.health().alerts();
        List<Copy> copies = vault.backups().copies();
        return new Attention(
                vault.trust().threats().count(Threats.View.OPEN),
                vault.privacy().requests().list().stream()
                        .filter(standing -> standing.request().open())
                        .toList(),
                vault.privacy().erasures().unfinished(),
                vault.approvals().list(),
                copies.stream().filter(Copy::ledgerIsBehind).count(),
                alerts,
                alerts.stream()
                        .map(Alert::source)
                        .filter(source -> !source.isEmpty())
                        .distinct()
                        .collect(Collectors.toMap(source -> source, vault.health()::sourceName)),
                vault.integrity().lastPassed().orElse(null),
                copies.stream()
                        .filter(copy -> copy.kind() == Copy.Kind.BACKUP && copy.destroyedAt() == null)
                        .map(Copy::at)
                        .max(Comparator.naturalOrder())
                        .orElse(null));
    }

    /** Those within a week of their deadline, or past it. */
    public List<Requests.Standing> urgentRequests() {
        return openRequests.stream().filter(Requests.Standing::urgent).toList();
    }

    /** Empty if the alert is about the whole vault. */
    String nameOfSource(Alert alert) {
        return sourceNames.getOrDefault(alert.source(), "");
    }

    boolean verificationFailed() {
        return alerts.stream().anyMatch(alert -> alert.kind() == Alert.Kind.VERIFICATION_FAILED);
    }

    public String verificationInWords(Clock clock) {
        if (verificationFailed()) {
            return "The last verification failed";
        }
        return lastVerified == null ? "Never verified" : "Verified " + Words.relative(lastVerified, clock);
    }
}
