package dev.memwarden.app.cli.hosts;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.app.hosts.Machine;
import dev.memwarden.app.hosts.setup.Host;
import dev.memwarden.app.hosts.setup.HostSetup;
import dev.memwarden.app.hosts.setup.HostStatus;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "hosts", description = "List the agent hosts with their scope, last write and errors, or test one.")
final class HostsCommand extends VaultCommand {
    @Option(
            names = "--test",
            paramLabel = "HOST",
            converter = HostName.class,
            description = "Start Memwarden as that host would.")
    private @Nullable Host tested;

    @Override
    protected int run(Vault vault) {
        HostSetup setup = new HostSetup(Machine.of(terminal().folders()), vault);
        return tested == null ? list(setup.statuses()) : test(setup, tested);
    }

    private int test(HostSetup setup, Host host) {
        Optional<String> problem = setup.test(host);
        out().line(problem.orElse(host.title() + " can store and recall."));
        out().json(Json.object().put("ok", problem.isEmpty()).put("problem", problem.orElse(null)));
        return problem.isEmpty() ? ExitStatus.DONE : ExitStatus.PROBLEM_FOUND;
    }

    private int list(List<HostStatus> statuses) {
        out().table(
                        List.of("HOST", "STATE", "SCOPE", "MEMORIES", "LAST WRITE", "ERRORS"),
                        statuses,
                        status -> Arrays.asList(
                                status.name(),
                                Texts.word(status.state()).replace('_', ' '),
                                status.scopeInWords(),
                                status.activity().memories(),
                                status.activity().lastWrite(),
                                status.errors()));
        ObjectNode json = Json.object();
        ArrayNode hosts = json.putArray("hosts");
        statuses.forEach(status -> hosts.addObject()
                .put("name", status.name())
                .put("state", Texts.word(status.state()))
                .put("memories", status.activity().memories())
                .put("lastWrite", Objects.toString(status.activity().lastWrite(), null))
                .put("errors", status.errors())
                .set("scope", Json.mapper().valueToTree(status.scope())));
        out().json(json);
        return ExitStatus.DONE;
    }
}
