package dev.memwarden.app.cli.trust;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.app.messages.PolicyWords;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.screening.Policy;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "policy", description = "Show the quarantine policy, preview another, or apply it.")
final class TrustPolicyCommand extends VaultCommand {
    @Parameters(paramLabel = "POLICY", arity = "0..1", description = "observe, balanced or strict.")
    private @Nullable Policy wanted;

    @Option(names = "--yes", description = "Apply it. Without this, only show what it would change.")
    private boolean yes;

    @Option(names = "--reason", description = "Why. Needed with --yes.")
    private @Nullable String reason;

    @Override
    protected int run(Vault vault) {
        if (yes && (wanted == null || reason == null)) {
            throw wrongUsage("To apply a policy, name it and say why with --reason.");
        }
        if (wanted == null) {
            refuseAllBut("No policy is named");
        }
        ObjectNode json = Json.object();
        if (wanted != null) {
            Policy.Change change = yes && reason != null
                    ? vault.trust().setPolicy(wanted, reason)
                    : vault.trust().preview(wanted);
            json.put("applied", yes);
            change.quarantined().forEach(json.putArray("quarantined")::add);
            change.released().forEach(json.putArray("released")::add);
            out().line(PolicyWords.title(wanted) + (yes ? " quarantined " : " would quarantine ")
                    + Texts.count(change.quarantined().size(), "more memory", "more memories")
                    + (yes ? " and released " : " and release ")
                    + change.released().size() + "." + (yes ? "" : " Add --yes and --reason to apply it."));
        }
        Policy current = vault.trust().policy();
        out().json(json.put("policy", Texts.word(current)));
        out().line("In force: " + PolicyWords.title(current) + ". " + PolicyWords.description(current));
        return ExitStatus.DONE;
    }
}
