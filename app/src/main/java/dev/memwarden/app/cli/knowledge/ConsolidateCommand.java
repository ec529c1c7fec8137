package dev.memwarden.app.cli.knowledge;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.app.messages.PolicyWords;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.lifecycle.Consolidated;
import dev.memwarden.engine.text.Json;
import picocli.CommandLine.Command;

@Command(
        name = "consolidate",
        description = "Run the pending background work now: facts, summaries, insights, archive.")
final class ConsolidateCommand extends VaultCommand {
    @Override
    protected int run(Vault vault) {
        Consolidated done = vault.lifecycle().consolidate(out().progress());
        out().json(Json.object()
                .put("read", done.read())
                .put("facts", done.facts())
                .put("summaries", done.summaries())
                .put("insights", done.insights())
                .put("archived", done.archived())
                .put("failed", done.failed())
                .put("pending", done.pending()));
        out().line(PolicyWords.consolidated(done));
        return done.failed() == 0 ? ExitStatus.DONE : ExitStatus.PROBLEM_FOUND;
    }
}
