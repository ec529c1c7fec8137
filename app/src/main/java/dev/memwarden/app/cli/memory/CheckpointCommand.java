package dev.memwarden.app.cli.memory;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.GroupCommand;
import dev.memwarden.app.cli.MemoryJson;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.working.Checkpoints;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "checkpoint",
        description = "List, save, rewind, edit and fork a session's checkpoints.",
        subcommands = {
            CheckpointCommand.ListAll.class,
            CheckpointCommand.Resume.class,
            CheckpointCommand.Save.class,
            CheckpointCommand.Rewind.class,
            CheckpointCommand.Edit.class,
            CheckpointCommand.Fork.class
        })
final class CheckpointCommand extends GroupCommand {
    @Command(name = "list", description = "List the checkpoints of one thread, or of all.")
    static final class ListAll extends WritingCommand {
        @Parameters(paramLabel = "THREAD", arity = "0..1")
        private @Nullable String thread;

        @Override
        protected int run(Vault vault) {
            Checkpoints checkpoints = provider(vault).checkpoints();
            List<Checkpoints.Checkpoint> all = (thread == null ? checkpoints.threads() : List.of(thread))
                    .stream().flatMap(name -> checkpoints.list(name).stream()).toList();
            all.forEach(one -> out().json(MemoryJson.of(vault, one.memory())));
            out().table(
                            List.of("THREAD", "ID", "PARENT", "STEP", "WHEN (UTC)", "STATE"),
                            all,
                            one -> Arrays.asList(
                                    one.thread(),
                                    one.id(),
                                    one.parentId(),
                                    one.step(),
                                    one.memory().time(),
                                    one.state()));
            out().line(Texts.count(all.size(), "checkpoint.", "checkpoints."));
            return ExitStatus.DONE;
        }
    }

    @Command(name = "resume", description = "Print the state from which a thread would go on.")
    static final class Resume extends WritingCommand {
        @Parameters(paramLabel = "THREAD")
        private String thread = "";

        @Override
        protected int run(Vault vault) {
            Checkpoints.Checkpoint head = provider(vault)
                    .checkpoints()
                    .resume(thread)
                    .orElseThrow(() -> VaultException.badInput("That thread has no checkpoint in this scope."));
            out().json(MemoryJson.of(vault, head.memory()));
            out().line(head.state());
            return ExitStatus.DONE;
        }
    }

    @Command(name = "save", description = "Save a file's text as a thread's next state.")
    static final class Save extends WritingCommand {
        @Parameters(index = "0", paramLabel = "THREAD")
        private String thread = "";

        @Parameters(index = "1", paramLabel = "FILE")
        private Path file = Path.of("");

        @Override
        protected int run(Vault vault) {
            return report(vault, provider(vault).checkpoints().save(thread, read(file)));
        }
    }

    @Command(name = "rewind", description = "Make a thread go on from an earlier checkpoint.")
    static final class Rewind extends OnCheckpoint {
        @Override
        protected int run(Vault vault) {
            return report(vault, provider(vault).checkpoints().rewind(id));
        }
    }

    @Command(name = "edit", description = "Make a thread go on from a changed copy of a checkpoint.")
    static final class Edit extends OnCheckpoint {
        @Parameters(index = "1", paramLabel = "FILE")
        private Path file = Path.of("");

        @Override
        protected int run(Vault vault) {
            return report(vault, provider(vault).checkpoints().edit(id, read(file)));
        }
    }

    @Command(name = "fork", description = "Start a new thread from a checkpoint.")
    static final class Fork extends OnCheckpoint {
        @Parameters(index = "1", paramLabel = "NEW-THREAD")
        private String thread = "";

        @Override
        protected int run(Vault vault) {
            return report(vault, provider(vault).checkpoints().fork(id, thread));
        }
    }

    abstract static class OnCheckpoint extends WritingCommand {
        @Parameters(index = "0", paramLabel = "ID")
        String id = "";
    }
}
