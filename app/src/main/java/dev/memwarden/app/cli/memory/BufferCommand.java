package dev.memwarden.app.cli.memory;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.working.TurnBuffer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "buffer", description = "Show a session's recent turns, and the summary of its older ones.")
final class BufferCommand extends WritingCommand {
    @Option(names = "--size", paramLabel = "N", description = "How many recent messages. Default: 10.")
    private int size = 10;

    @Override
    protected int run(Vault vault) {
        TurnBuffer.View buffer = provider(vault).buffer().read(size);
        ObjectNode json =
                Json.object().put("summary", buffer.summary().map(Memory::text).orElse(null));
        ArrayNode recent = json.putArray("recent");
        buffer.summary().ifPresent(summary -> out().line("Earlier: " + summary.text() + "\n"));
        for (TurnBuffer.Entry entry : buffer.recent()) {
            recent.addObject()
                    .put("id", entry.memoryId())
                    .put("role", entry.role())
                    .put("text", entry.text())
                    .put("callId", entry.callId())
                    .put("withheld", entry.withheld());
            out().line(entry.role() + ": " + entry.text());
        }
        if (buffer.recent().isEmpty()) {
            out().line("This session has no turns. Name it with --user, --agent and --session.");
        }
        out().json(json);
        return ExitStatus.DONE;
    }
}
