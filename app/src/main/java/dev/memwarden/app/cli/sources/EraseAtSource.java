package dev.memwarden.app.cli.sources;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.app.messages.SharedRecordWords;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.sources.ErasurePlan;
import dev.memwarden.engine.sources.SourceInfo;
import dev.memwarden.engine.sources.Sources;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "erase",
        description = "Carry erasures and confirmed poisonings to their sources. It previews unless --yes is given.")
final class EraseAtSource extends VaultCommand {
    @Parameters(arity = "0..1", paramLabel = "SOURCE", description = SourceNames.HELP + " Default: all.")
    private @Nullable String name;

    @Option(names = "--yes", description = "Erase what the preview shows. This cannot be undone.")
    private boolean yes;

    @Option(
            names = "--vacuum-full",
            description = "Rewrite PostgreSQL's tables afterwards, which locks them meanwhile.")
    private boolean mayLock;

    @Override
    protected int run(Vault vault) {
        ObjectNode json = Json.object();
        ArrayNode results = json.putArray("sources");
        boolean sound = true;
        for (SourceInfo source : SourceNames.owing(vault.sources(), name)) {
            for (ErasurePlan plan : vault.sources().planErasure(source.id(), out().progress())) {
                sound &= handle(vault.sources(), plan, show(plan, results.addObject()));
            }
        }
        if (results.isEmpty()) {
            out().line("No erasure or confirmed poisoning is waiting to be carried to a source.");
        }
        out().json(json);
        return sound ? ExitStatus.DONE : ExitStatus.PROBLEM_FOUND;
    }

    private ObjectNode show(ErasurePlan plan, ObjectNode json) {
        json.put("source", plan.source())
                .put("location", plan.name())
                .put("erasable", plan.erasable())
                .put("erased", 0)
                .put("verified", false);
        ArrayNode records = json.putArray("records");
        plan.items()
                .forEach(item -> records.addObject()
                        .put("where", item.place())
                        .put("sourceId", item.id())
                        .put("why", Texts.word(item.why()))
                        .put("text", item.text()));
        out().line(plan.name() + " (" + plan.format() + ")");
        out().table(
                        List.of("PLACE", "ID", "WHY", "TEXT"),
                        plan.items(),
                        item -> List.of(item.place(), item.id(), item.why(), item.text()));
        SharedRecordWords.warning(List.of(plan)).ifPresent(out()::line);
        if (!plan.companions().isEmpty()) {
            out().line("Their history and entity rows also go from: " + String.join(", ", plan.companions()));
        }
        plan.companions().forEach(json.putArray("companions")::add);
        return json;
    }

    /** Returns false if it was refused or could not be verified. */
    private boolean handle(Sources sources, ErasurePlan plan, ObjectNode json) {
        String refusal = plan.refusal();
        if (!plan.erasable()) {
            out().line("Memwarden cannot erase here. \"memwarden sources work-list --out FILE\" lists what to delete.");
            return true;
        }
        if (refusal == null && !yes && !terminal().confirm("Erase these at the source? This cannot be undone.")) {
            out().line("Nothing was changed. Add --yes to erase them.");
            return true;
        }
        try {
            if (refusal == null) {
                return report(sources.erase(plan, mayLock), json);
            }
        } catch (VaultException e) {
            // One source's refusal must not keep the others from being cleaned.
            refusal = e.getMessage();
        }
        json.put("refused", refusal);
        out().note("Refused: " + refusal);
        return false;
    }

    private boolean report(ErasurePlan.Result result, ObjectNode json) {
        json.put("erased", result.erased()).put("verified", result.verified());
        result.outOfReach().forEach(json.putArray("outOfReach")::add);
        result.remaining().forEach(json.putArray("remaining")::add);
        out().line("Erased " + Texts.count(result.erased(), "record", "records")
                + (result.verified()
                        ? ". A fresh reading finds none of them."
                        : ", but a fresh reading did NOT confirm it."));
        result.remaining().forEach(place -> out().line("Not clean yet: " + Texts.line(place, 400)));
        result.outOfReach().forEach(place -> out().line("Out of reach: " + place));
        return result.verified();
    }
}
