package dev.memwarden.app.cli.memory;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.MemoryJson;
import dev.memwarden.app.cli.MemoryListing;
import dev.memwarden.app.cli.ScopedCommand;
import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.readers.input.Input;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.node.ObjectNode;

/** A command that may write memories, and says what became of each. */
abstract class WritingCommand extends ScopedCommand {

    /** The memory of the scope given. An officer's writes are recorded as their own. */
    final MemoryProvider provider(Vault vault) {
        MemoryProvider provider = vault.provider(scopeOptions().scope());
        return vault.actor().role() == Actor.Role.OFFICER ? provider.asOfficer() : provider;
    }

    final int report(Vault vault, WriteResult result) {
        return report(vault, List.of(result));
    }

    /** One line a result; exits 3 if any was not stored. */
    final int report(Vault vault, List<WriteResult> results) {
        for (WriteResult result : results) {
            String outcome = result.getClass().getSimpleName().toLowerCase(Locale.ROOT);
            ObjectNode json = Json.object().put("outcome", outcome);
            result.written().ifPresent(memory -> json.set("memory", MemoryJson.of(vault, memory)));
            result.refusal().ifPresent(reason -> json.put("reason", reason));
            out().json(json);
            out().line(outcome + ": "
                    + result.written().map(Memory::id).or(result::refusal).orElseThrow());
        }
        return results.stream().allMatch(result -> result.written().isPresent())
                ? ExitStatus.DONE
                : ExitStatus.INPUT_REFUSED;
    }

    final int list(Vault vault, List<Memory> memories) {
        MemoryListing.print(out(), vault, memories);
        out().line(Texts.count(memories.size(), "memory.", "memories."));
        return ExitStatus.DONE;
    }

    static String read(Path file) {
        return Input.of(file).wholeText();
    }
}
