package dev.memwarden.app.cli.knowledge;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.knowledge.EndedStatement;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "ended",
        description = "List the statements that later ones have replaced, or keep one that still holds.")
final class EndedCommand extends VaultCommand {
    @Option(names = "--user", paramLabel = "ID", description = "Only this user's, in all their projects.")
    private @Nullable String user;

    @Option(names = "--keep", paramLabel = "ID", description = "Undo the ending of this memory.")
    private List<String> keep = new ArrayList<>();

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why it is kept, for the audit log.")
    private String reason = "";

    @Override
    protected int run(Vault vault) {
        if (!keep.isEmpty() && reason.isBlank()) {
            throw wrongUsage("--keep needs a --reason.");
        }
        keep.forEach(id -> vault.knowledge().keep(id, reason));
        List<EndedStatement> ended = vault.knowledge().endedStatements(user);
        ObjectNode json = Json.object();
        ArrayNode all = json.putArray("ended");
        ended.forEach(one -> all.addObject()
                .put("id", one.memory().id())
                .put("app", one.memory().scope().app())
                .put("user", one.memory().scope().user())
                .put("statement", one.statement())
                .put("until", one.until().toString())
                .put("correction", one.correction().id())
                .put("replacement", one.replacement()));
        out().json(json);
        out().table(
                        List.of("ID", "USER", "UNTIL", "STATEMENT", "REPLACED BY"),
                        ended,
                        one -> List.of(
                                one.memory().id(),
                                one.memory().scope().user(),
                                one.until(),
                                one.statement(),
                                one.replacement()));
        out().line(Texts.count(ended.size(), "statement has ended.", "statements have ended."));
        return ExitStatus.DONE;
    }
}
