package dev.memwarden.app.cli.memory;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.GroupCommand;
import dev.memwarden.app.cli.MemoryJson;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.working.Blocks;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "block",
        description = "Read and change an agent's core memory blocks.",
        subcommands = {
            BlockCommand.ListAll.class,
            BlockCommand.Put.class,
            BlockCommand.Append.class,
            BlockCommand.Replace.class,
            BlockCommand.Share.class,
            BlockCommand.Delete.class
        })
final class BlockCommand extends GroupCommand {
    @Command(name = "list", description = "Show the agent's blocks, and those shared with it.")
    static final class ListAll extends WritingCommand {
        @Override
        protected int run(Vault vault) {
            List<Blocks.Block> blocks = provider(vault).blocks().list();
            for (Blocks.Block block : blocks) {
                out().json(MemoryJson.of(vault, block.memory())
                        .put("label", block.label())
                        .put("limit", block.limit()));
                out().line("[" + block.label() + "] " + block.text().length() + " of " + block.limit()
                        + " characters, owned by " + block.owner() + "\n" + block.text() + "\n");
            }
            out().line(Texts.count(blocks.size(), "block.", "blocks."));
            return ExitStatus.DONE;
        }
    }

    @Command(name = "put", description = "Create a block, or replace all of its text.")
    static final class Put extends OnBlock {
        @Parameters(index = "1", paramLabel = "TEXT")
        private String text = "";

        @Option(names = "--limit", paramLabel = "N", description = "The most characters. Default: as it is, or 2000.")
        private @Nullable Integer limit;

        @Override
        protected int run(Vault vault) {
            Blocks blocks = provider(vault).blocks();
            int most = limit != null
                    ? limit
                    : blocks.get(label).map(Blocks.Block::limit).orElse(Blocks.DEFAULT_LIMIT);
            return report(vault, blocks.put(label, text, most));
        }
    }

    @Command(name = "append", description = "Add a line. Old lines that no longer fit go to the archive.")
    static final class Append extends OnBlock {
        @Parameters(index = "1", paramLabel = "LINE")
        private String line = "";

        @Override
        protected int run(Vault vault) {
            return report(vault, provider(vault).blocks().append(label, line));
        }
    }

    @Command(name = "replace", description = "Replace text that occurs once in the block.")
    static final class Replace extends OnBlock {
        @Parameters(index = "1", paramLabel = "OLD")
        private String oldText = "";

        @Parameters(index = "2", paramLabel = "NEW")
        private String newText = "";

        @Override
        protected int run(Vault vault) {
            return report(vault, provider(vault).blocks().replace(label, oldText, newText));
        }
    }

    @Command(name = "share", description = "Let another agent of the same user read or write the block.")
    static final class Share extends OnBlock {
        @Parameters(index = "1", paramLabel = "AGENT")
        private String other = "";

        @Parameters(index = "2", paramLabel = "read|write|none")
        private Blocks.Access access = Blocks.Access.NONE;

        @Override
        protected int run(Vault vault) {
            return report(vault, provider(vault).blocks().share(label, other, access));
        }
    }

    @Command(name = "delete", description = "Stop serving a block. Its versions stay as history.")
    static final class Delete extends OnBlock {
        @Override
        protected int run(Vault vault) {
            provider(vault).blocks().delete(label);
            out().json(Json.object().put("changed", 1));
            out().line("Deleted.");
            return ExitStatus.DONE;
        }
    }

    abstract static class OnBlock extends WritingCommand {
        @Parameters(index = "0", paramLabel = "LABEL")
        String label = "";
    }
}
