package dev.memwarden.app.cli.trust;

import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.threats.Threat;
import dev.memwarden.engine.threats.Threats;
import java.util.ArrayList;
import java.util.List;

/** Turns the ids on a command line, each of a memory or of an incident, into memory ids. */
final class Targets {
    private Targets() {}

    /** An incident stands for its memories that wait for review or, if none does, for all of them. */
    static List<String> resolve(Vault vault, List<String> ids) {
        List<String> memories = new ArrayList<>();
        for (String id : ids) {
            Threats threats = vault.trust().threats();
            List<Threat> open = threats.inIncident(id, Threats.View.OPEN);
            List<Threat> members = open.isEmpty() ? threats.inIncident(id, Threats.View.ALL) : open;
            if (members.isEmpty() && vault.memories().get(id).isEmpty()) {
                throw new VaultException(
                        VaultException.Reason.NOT_FOUND,
                        "No memory or incident has the id " + Texts.line(id, 40) + ". See \"memwarden threats\".");
            }
            memories.addAll(
                    members.isEmpty()
                            ? List.of(id)
                            : members.stream()
                                    .map(threat -> threat.memory().id())
                                    .toList());
        }
        return memories;
    }
}
