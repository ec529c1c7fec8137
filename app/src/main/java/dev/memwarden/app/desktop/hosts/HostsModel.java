package dev.memwarden.app.desktop.hosts;

import dev.memwarden.app.hosts.Machine;
import dev.memwarden.app.hosts.hook.RecordingRules;
import dev.memwarden.app.hosts.resident.Residents;
import dev.memwarden.app.hosts.setup.Host;
import dev.memwarden.app.hosts.setup.HostSetup;
import dev.memwarden.app.hosts.setup.HostStatus;
import dev.memwarden.app.hosts.tools.ToolSet;
import dev.memwarden.app.platform.UserFolders;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Connects, tests and revokes this machine's hosts, and keeps its recording rules. Call it off the UI thread. */
public final class HostsModel {
    private final Vault vault;
    private final Machine machine;
    private final HostSetup setup;

    public HostsModel(Vault vault, UserFolders folders) {
        this.vault = vault;
        machine = Machine.of(folders);
        setup = new HostSetup(machine, vault);
    }

    List<HostStatus> statuses() {
        return setup.statuses();
    }

    /** What connecting would change in the host's files. */
    String diff(Host host, Set<ToolSet> sets) {
        return setup.preview(host, sets).stream()
                .flatMap(change -> change.lines().stream())
                .collect(Collectors.joining("\n"));
    }

    Path connect(Host host, String user, Set<ToolSet> sets) {
        return setup.connect(host, Scope.ofUser(user).withAgent(host.id()), sets);
    }

    Optional<String> test(Host host) {
        return setup.test(host);
    }

    void disconnect(Host host) {
        setup.disconnect(host);
    }

    Optional<Residents.Running> resident() {
        return Residents.of(vault.folder());
    }

    Optional<Residents.Running> stopResident() {
        return Residents.stop(vault.folder());
    }

    RecordingRules rules() {
        return RecordingRules.read(machine);
    }

    RecordingRules save(UnaryOperator<RecordingRules> change) {
        RecordingRules rules = change.apply(rules());
        rules.write(machine);
        return rules;
    }

    void revoke(String slotId) {
        vault.keys().revoke(slotId);
    }
}
