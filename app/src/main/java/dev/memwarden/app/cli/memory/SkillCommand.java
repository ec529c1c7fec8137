package dev.memwarden.app.cli.memory;

import dev.memwarden.app.cli.GroupCommand;
import dev.memwarden.engine.Vault;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "skill",
        description = "Store and find playbooks, tool schemas and examples.",
        subcommands = {
            SkillCommand.Add.class,
            SkillCommand.AddTools.class,
            SkillCommand.AddExample.class,
            SkillCommand.Match.class
        })
final class SkillCommand extends GroupCommand {
    @Command(name = "add", description = "Store a SKILL.md. A known name gets a new version.")
    static final class Add extends FromFile {
        @Override
        protected int run(Vault vault) {
            return report(vault, provider(vault).skills().putSkill(read(file)));
        }
    }

    @Command(name = "add-tools", description = "Store the tools of an MCP tool list or an OpenAPI document.")
    static final class AddTools extends FromFile {
        @Override
        protected int run(Vault vault) {
            return report(vault, provider(vault).skills().putTools(read(file)));
        }
    }

    @Command(name = "add-example", description = "Store a worked example.")
    static final class AddExample extends WritingCommand {
        @Parameters(paramLabel = "NAME")
        private String name = "";

        @Option(names = "--request", required = true, paramLabel = "TEXT", description = "What was asked.")
        private String request = "";

        @Option(names = "--response", required = true, paramLabel = "TEXT", description = "How it was handled.")
        private String response = "";

        @Override
        protected int run(Vault vault) {
            return report(vault, provider(vault).skills().putExample(name, request, response));
        }
    }

    @Command(name = "match", description = "List what would be loaded for an intent.")
    static final class Match extends WritingCommand {
        @Parameters(paramLabel = "INTENT")
        private String intent = "";

        @Override
        protected int run(Vault vault) {
            return list(vault, provider(vault).skills().matching(intent, 5));
        }
    }

    abstract static class FromFile extends WritingCommand {
        @Parameters(paramLabel = "FILE")
        Path file = Path.of("");
    }
}
