package dev.memwarden.app.cli.trust;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.Output;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.connector.DateOrder;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.threats.Remedies;
import dev.memwarden.engine.threats.Remedy;
import dev.memwarden.readers.input.Dates;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "undo",
        description = "Undo a poisoning: quarantine it with its descendants, and bring back what it displaced.")
final class UndoCommand extends VaultCommand {
    @Parameters(
            paramLabel = "ID",
            arity = "0..*",
            description = "Memories or incidents. With nothing to undo, lists the earlier undos.")
    private List<String> ids = List.of();

    @Option(names = "--source", paramLabel = "ID", description = "Also everything from this source, since --since.")
    private @Nullable String source;

    @Option(names = "--since", paramLabel = "DATE", description = "A date, or a date and time, in UTC.")
    private @Nullable String since;

    @Option(names = "--yes", description = "Do it. Without this, only show what it would do.")
    private boolean yes;

    @Option(names = "--revert", paramLabel = "UNDO", description = "Take an earlier undo back.")
    private @Nullable String revert;

    @Option(names = "--reason", description = "Why. Needed with --yes and --revert.")
    private @Nullable String reason;

    @Override
    protected int run(Vault vault) {
        if ((source == null) != (since == null)) {
            throw wrongUsage("Give --source and --since together.");
        }
        Remedies remedies = vault.trust().remedies();
        boolean named = !ids.isEmpty() || source != null;
        if (revert != null && named) {
            throw wrongUsage("--revert takes back a whole undo, so name no memories with it.");
        }
        if (revert != null) {
            int count = remedies.revert(revert, reason());
            out().json(Json.object().put("reverted", count));
            out().line("Put back " + Texts.count(count, "memory", "memories") + ".");
        } else if (named) {
            undo(remedies, targets(vault));
        } else {
            refuseAllBut("Nothing is named to undo");
            list(remedies.list());
        }
        return ExitStatus.DONE;
    }

    private Set<String> targets(Vault vault) {
        Set<String> targets = new LinkedHashSet<>(Targets.resolve(vault, ids));
        if (source != null && since != null) {
            targets.addAll(vault.trust().remedies().writtenBy(source, Dates.parse(since, DateOrder.UNKNOWN)));
        }
        return targets;
    }

    private void undo(Remedies remedies, Set<String> targets) {
        Remedy.Done done = yes ? remedies.undo(targets, reason()) : null;
        Remedy.Effect effect = done == null ? remedies.preview(targets) : done.effect();
        ObjectNode json = Json.object().put("undo", done == null ? null : done.id());
        effect.quarantined().forEach(json.putArray("quarantined")::add);
        effect.distrusted().forEach(json.putArray("distrusted")::add);
        effect.derived().forEach(json.putArray("derived")::add);
        effect.restored().forEach(json.putArray("restored")::add);
        effect.similar().forEach(json.putArray("similar")::add);
        out().json(json);
        out().line("Quarantined as poison:        "
                + (effect.quarantined().size() - effect.distrusted().size()));
        out().line("By the policy, as a result:   " + effect.distrusted().size());
        out().line("Derived, and quarantined too: " + effect.derived().size());
        out().line("Displaced, and brought back:  " + effect.restored().size());
        out().line("Similar, and sent for review: " + effect.similar().size());
        out().line(
                        done == null
                                ? "Nothing was changed. Add --yes and --reason to do it."
                                : "Done. To take it back: memwarden undo --revert " + done.id() + " --reason ...");
    }

    private void list(List<Remedy> remedies) {
        remedies.forEach(remedy -> out().json(Json.object()
                .put("id", remedy.id())
                .put("at", remedy.at().toString())
                .put("memories", remedy.memories())
                .put("reason", remedy.reason())
                .put("revertedAt", Objects.toString(remedy.revertedAt(), null))));
        out().table(
                        List.of("UNDO", "WHEN (UTC)", "MEMORIES", "TAKEN BACK", "REASON"),
                        remedies,
                        remedy -> List.of(
                                remedy.id(),
                                remedy.at(),
                                remedy.memories(),
                                Output.cell(remedy.revertedAt()),
                                Output.cell(remedy.reason())));
        out().line(Texts.count(remedies.size(), "undo", "undos") + " so far.");
    }

    private String reason() {
        if (reason == null) {
            throw wrongUsage("Say why, with --reason.");
        }
        return reason;
    }
}
