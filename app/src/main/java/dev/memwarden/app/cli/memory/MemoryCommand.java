package dev.memwarden.app.cli.memory;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.GroupCommand;
import dev.memwarden.app.cli.MemoryJson;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.Memories;
import dev.memwarden.engine.browse.MemoryEdits;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "memory",
        description = "Show, add, correct, pin, restrict or delete single memories.",
        subcommands = {
            MemoryCommand.Show.class,
            MemoryCommand.Add.class,
            MemoryCommand.Correct.class,
            MemoryCommand.Pin.class,
            MemoryCommand.Restrict.class,
            MemoryCommand.Delete.class
        })
final class MemoryCommand extends GroupCommand {
    @Command(name = "show", description = "Show a memory whole, with its versions, lineage and audit entries.")
    static final class Show extends VaultCommand {
        @Parameters(paramLabel = "ID")
        private String id = "";

        @Override
        protected int run(Vault vault) {
            List<Memory> history = vault.memories().history(id);
            Memory memory = history.stream()
                    .filter(version -> version.id().equals(id))
                    .findFirst()
                    .orElseThrow();
            vault.audit().readMemory(id);
            List<Memories.Relative> children = vault.memories().children(id);
            ObjectNode json = MemoryJson.of(vault, memory);
            history.stream().map(Memory::id).forEach(json.putArray("versions")::add);
            children.stream().map(child -> child.memory().id()).forEach(json.putArray("children")::add);
            out().json(json);
            out().line(memory.text() + "\n");
            out().table(
                            List.of("FIELD", "VALUE"),
                            memory.metadata().entrySet(),
                            field -> List.of(field.getKey(), field.getValue()));
            out().table(
                            List.of("VERSION", "ID", "STORED (UTC)", "ORIGIN", "STATUS", "TRUST"),
                            history,
                            one -> List.of(
                                    one.version(), one.id(), one.storedAt(), one.origin(), one.status(), one.trust()));
            relatives("CAME FROM", vault.memories().parents(id));
            relatives("LED TO", children);
            out().table(
                            List.of("FINDING", "REASON"),
                            vault.trust().findings(id),
                            one -> List.of(one.severity(), one.reason()));
            out().table(
                            List.of("AUDITED (UTC)", "ACTION", "REASON"),
                            vault.audit().about(id),
                            entry -> Arrays.asList(entry.at(), entry.action(), entry.reason()));
            return ExitStatus.DONE;
        }

        private void relatives(String heading, List<Memories.Relative> relatives) {
            out().table(
                            List.of(heading, "LINK", "TEXT"),
                            relatives,
                            one -> List.of(
                                    one.memory().id(),
                                    one.relation(),
                                    one.memory().text()));
        }
    }

    @Command(name = "add", description = "Store a note in the scope given.")
    static final class Add extends Reasoned {
        @Parameters(paramLabel = "TEXT")
        private String text = "";

        @Option(names = "--audience", description = "Who may be served it: user (the default), tenant or app.")
        private Audience audience = Audience.USER;

        @Option(names = "--importance", paramLabel = "1..10", description = "Default: by rule.")
        private @Nullable Integer importance;

        @Override
        protected int run(Vault vault) {
            Draft note = Draft.note(text)
                    .withScope(scopeOptions().scope())
                    .withAudience(audience)
                    .withImportance(importance);
            return report(vault, vault.memories().edit().add(note, reason));
        }
    }

    @Command(name = "correct", description = "Store a new version of a memory. The old one stays as history.")
    static final class Correct extends Reasoned {
        @Parameters(index = "0", paramLabel = "ID")
        private String id = "";

        @Parameters(index = "1", paramLabel = "TEXT")
        private String text = "";

        @Override
        protected int run(Vault vault) {
            refuseAllBut("The id names the memory", "--reason");
            return report(vault, vault.memories().edit().correct(id, text, reason));
        }
    }

    @Command(name = "pin", description = "Keep memories from being archived.")
    static final class Pin extends Switch {
        @Override
        int apply(MemoryEdits edits, List<String> ids, boolean on) {
            return edits.pin(ids, on, reason);
        }
    }

    @Command(name = "restrict", description = "Keep memories, but serve them to no one.")
    static final class Restrict extends Switch {
        @Override
        int apply(MemoryEdits edits, List<String> ids, boolean on) {
            return edits.restrict(ids, on, reason);
        }
    }

    @Command(
            name = "delete",
            description = "Stop serving memories. They stay as history; \"erase\" removes them for good.")
    static final class Delete extends Switch {
        @Override
        int apply(MemoryEdits edits, List<String> ids, boolean on) {
            return on ? edits.delete(ids, reason) : edits.undelete(ids, reason);
        }
    }

    abstract static class Reasoned extends WritingCommand {
        @Option(names = "--reason", required = true, paramLabel = "WHY", description = "For the audit log.")
        String reason = "";
    }

    abstract static class Switch extends Reasoned {
        @Parameters(paramLabel = "ID", arity = "1..*")
        private List<String> ids = new ArrayList<>();

        @Option(names = "--undo", description = "Take it back.")
        private boolean undo;

        abstract int apply(MemoryEdits edits, List<String> ids, boolean on);

        @Override
        protected int run(Vault vault) {
            refuseAllBut("The ids name the memories", "--reason", "--undo");
            int changed = apply(vault.memories().edit(), ids, !undo);
            out().json(Json.object().put("changed", changed));
            out().line("Changed " + Texts.count(changed, "memory.", "memories."));
            return ExitStatus.DONE;
        }
    }
}
