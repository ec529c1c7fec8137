package dev.memwarden.app.cli.ops;

import dev.memwarden.app.cli.BaseCommand;
import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.messages.Messages;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.backup.DamagedVault;
import dev.memwarden.engine.integrity.Verification;
import dev.memwarden.engine.text.Json;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "verify", description = "Check pages, indexes, lineage, record seals and the audit chain.")
final class VerifyCommand extends BaseCommand {
    @Option(
            names = {"--head", "--chain-head"},
            paramLabel = "FILE",
            description = "A file from \"chain-head\", to find a log cut short or a vault rolled back.")
    private @Nullable Path head;

    @Override
    protected int run() {
        try (Credential credential = credential()) {
            Verification found = DamagedVault.verify(folder(), credential, options(), head, out().progress());
            out().json(json(found));
            found.problems().forEach(problem -> out().line(problem.message()));
            out().line(
                            found.ok()
                                    ? Messages.sound(found)
                                    : "\nThe vault is NOT sound. Restore a backup, or salvage it with \"memwarden repair --out FOLDER\".");
            return found.ok() ? ExitStatus.DONE : ExitStatus.PROBLEM_FOUND;
        }
    }

    static ObjectNode json(Verification found) {
        ObjectNode json = Json.object().put("ok", found.ok());
        ArrayNode problems = json.putArray("problems");
        found.problems().forEach(problem -> problems.add(problem.message()));
        return json.put("pages", found.pages())
                .put("memories", found.memories())
                .put("auditEntries", found.auditEntries());
    }
}
