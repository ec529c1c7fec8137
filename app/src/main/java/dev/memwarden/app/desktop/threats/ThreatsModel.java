package dev.memwarden.app.desktop.threats;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.knowledge.BlockedChange;
import dev.memwarden.engine.threats.Incident;
import dev.memwarden.engine.threats.Reach;
import dev.memwarden.engine.threats.Remedies;
import dev.memwarden.engine.threats.Remedy;
import dev.memwarden.engine.threats.ScanResult;
import dev.memwarden.engine.threats.Threat;
import dev.memwarden.engine.threats.Threats;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the Threats page asks of the vault. Nothing here may be called on the UI thread. */
public final class ThreatsModel {
    /** An incident with its memories and its reach. */
    record Case(Incident incident, List<Threat> threats, Reach reach) {}

    private final Vault vault;

    public ThreatsModel(Vault vault) {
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
    private List<String> widened(List<String> ids, @Nullable Instant since) {
        if (since == null) {
            return ids;
        }
        Stream<String> more = threats().reach(ids).sources().stream()
                .flatMap(source -> remedies().writtenBy(source.id(), since).stream());
        return Stream.concat(ids.stream(), more).distinct().toList();
    }

    List<BlockedChange> blockedChanges() {
        return vault.knowledge().blockedChanges();
    }

    void allow(BlockedChange change) {
        threats().allow(change.id());
    }

    void dismiss(BlockedChange change) {
        vault.knowledge().dismiss(change.id());
    }

    static List<String> ids(List<Threat> threats) {
        return threats.stream().map(threat -> threat.memory().id()).toList();
    }

    Remedy.Effect previewUndo(List<String> ids, @Nullable Instant since) {
        return remedies().preview(widened(ids, since));
    }

    Remedy.Effect undo(List<String> ids, @Nullable Instant since, String reason) {
        return remedies().undo(widened(ids, since), reason).effect();
    }

    Optional<Threat> about(String memoryId) {
        return threats().about(memoryId);
    }

    void confirm(Collection<String> memoryIds, String reason) {
        threats().confirm(memoryIds, reason);
    }

    void release(Collection<String> memoryIds, String reason) {
        threats().release(memoryIds, reason);
    }

    List<Remedy> undos() {
        return remedies().list();
    }

    void takeBack(String remedyId, String reason) {
        remedies().revert(remedyId, reason);
    }

    ScanResult scan(Progress progress) {
        return vault.trust().scan(progress);
    }

    private Threats threats() {
        return vault.trust().threats();
    }

    private Remedies remedies() {
        return vault.trust().remedies();
    }
}
