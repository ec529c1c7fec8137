package dev.memwarden.app.cli.ops;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.audit.Copy;
import dev.memwarden.engine.privacy.rights.Disclosures;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "copies", description = "List the vault's backups, other whole copies and exports.")
final class CopiesCommand extends VaultCommand {
    @Option(
            names = "--destroyed",
            paramLabel = "ID",
            description = "Record that you have destroyed this copy. One inside the vault's folder is deleted.")
    private List<String> destroyed = new ArrayList<>();

    @Option(names = "--update-ledgers", description = "Bring the ledger beside each backup up to date.")
    private boolean updateLedgers;

    @Override
    protected int run(Vault vault) {
        Disclosures exports = vault.privacy().disclosures();
        for (String id : destroyed) {
            if (!exports.markDestroyed(id)) {
                vault.backups().markDestroyed(id);
            }
        }
        if (updateLedgers) {
            vault.backups().updateLedgers();
        }
        List<Copy> copies = Stream.concat(vault.backups().copies().stream(), exports.copies().stream())
                .toList();
        ObjectNode json = Json.object();
        ArrayNode rows = json.putArray("copies");
        copies.forEach(copy -> rows.addObject()
                .put("id", copy.id())
                .put("kind", Texts.word(copy.kind()))
                .put("at", copy.at().toString())
                .put("location", copy.location())
                .put("ledgerIsBehind", copy.ledgerIsBehind())
                .put("destroyedAt", Objects.toString(copy.destroyedAt(), null)));
        out().json(json);
        out().table(
                        List.of("ID", "KIND", "MADE", "DESTROYED", "WHERE"),
                        copies,
                        copy -> Arrays.asList(copy.id(), copy.kind(), copy.at(), copy.destroyedAt(), copy.location()));
        copies.stream().filter(Copy::ledgerIsBehind).forEach(copy -> out().note("Warning: " + copy.ledgerWarning()));
        if (copies.isEmpty()) {
            out().line("No copy is on record. Make one with \"memwarden backup FILE\".");
        }
        return ExitStatus.DONE;
    }
}
