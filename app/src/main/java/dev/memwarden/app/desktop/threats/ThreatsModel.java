package dev.memwarden.app.desktop.threats;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.knowledge.BlockedChange;
import dev.memwarden.engine.threats.Incident;
import dev.memwarden.engine.threats.Reach;
import dev.memwarden.engine.threats.Remedies;
import dev.memwarden.engine.threats.Threat;
import dev.memwarden.engine.threats.Threats;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the Threats page asks of the vault. Nothing here may be called on the UI thread. */
final class ThreatsModel {
    /** An incident with its memories and its reach. */
    record Case(Incident incident, List<Threat> threats, Reach reach) {}

    private final Supplier<Vault> vault;

    ThreatsModel(Supplier<Vault> vault) {
        this.vault = vault;
    }

    List<Incident> incidents(Threats.View view) {
        return threats().incidents(view);
    }

    Case open(Incident incident, Threats.View view) {
        List<Threat> members = threats().inIncident(incident.id(), view);
        return new Case(incident, members, threats().reach(ids(members)));
    }

    List<String> memoriesOf(List<Incident> incidents, Threats.View view) {
        return incidents.stream()
                .flatMap(incident -> ids(threats().inIncident(incident.id(), view)).stream())
                .toList();
    }

    /** These memories and, given a date, all that their sources have written since. */
    List<String> widened(List<String> ids, @Nullable Instant since) {
        if (since == null) {
            return ids;
        }
        Stream<String> more = threats().reach(ids).sources().stream()
                .flatMap(source -> remedies().writtenBy(source.id(), since).stream());
        return Stream.concat(ids.stream(), more).distinct().toList();
    }

    List<BlockedChange> blockedChanges() {
        return vault.get().knowledge().blockedChanges();
    }

    /** Lets the change through, and takes its source out of the queue if the contradiction was all that put it there. */
    void allow(BlockedChange change) {
        vault.get().knowledge().approve(change.id());
        threats()
                .about(change.source().id())
                .filter(threat -> threat.decision() == null
                        && threat.findings().stream()
                                .filter(Finding::flags)
                                .allMatch(finding -> finding.detector().equals("contradiction")))
                .ifPresent(threat ->
                        threats().release(List.of(threat.memory().id()), "The change that it asked for was allowed."));
    }

    void dismiss(BlockedChange change) {
        vault.get().knowledge().dismiss(change.id());
    }

    Threats threats() {
        return vault.get().trust().threats();
    }

    Remedies remedies() {
        return vault.get().trust().remedies();
    }

    static List<String> ids(List<Threat> threats) {
        return threats.stream().map(threat -> threat.memory().id()).toList();
    }
}
