package dev.memwarden.app.cli.trust;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.threats.Trust;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** An officer's decision on some memories. */
abstract class RulingCommand extends VaultCommand {
    @Parameters(paramLabel = "ID", arity = "1..*", description = "Memories or incidents.")
    private List<String> ids = List.of();

    @Option(names = "--reason", required = true, description = "Why. It is kept with the audit log.")
    private String reason = "";

    private final String done;

    RulingCommand(String done) {
        this.done = done;
    }

    abstract int decide(Trust trust, List<String> memories, String why);

    @Override
    protected final int run(Vault vault) {
        int count = decide(vault.trust(), Targets.resolve(vault, ids), reason);
        out().json(Json.object().put(done, count));
        out().line(Texts.count(count, "memory", "memories") + " " + done + ".");
        return ExitStatus.DONE;
    }

    @Command(name = "confirm", description = "Rule that memories are poison, and keep them in quarantine.")
    static final class Confirm extends RulingCommand {
        Confirm() {
            super("confirmed");
        }

        @Override
        int decide(Trust trust, List<String> memories, String why) {
            return trust.threats().confirm(memories, why);
        }
    }

    @Command(name = "release", description = "Rule that memories are harmless, and let agents have them.")
    static final class Release extends RulingCommand {
        Release() {
            super("released");
        }

        @Override
        int decide(Trust trust, List<String> memories, String why) {
            return trust.threats().release(memories, why);
        }
    }

    @Command(
            name = "approve",
            description = "Vouch for a skill, tool description or block, so that a change to it is flagged.")
    static final class Approve extends RulingCommand {
        Approve() {
            super("approved");
        }

        @Override
        int decide(Trust trust, List<String> memories, String why) {
            return trust.approve(memories, why);
        }
    }
}
