package dev.memwarden.app.cli.knowledge;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.ScopedCommand;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.knowledge.Profile;
import dev.memwarden.engine.knowledge.Triple;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "profile", description = "Show the lasting attributes of a user, or of someone they spoke of.")
final class ProfileCommand extends ScopedCommand {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = "Whose profile. Default: the user's own.")
    private @Nullable String name;

    @Option(names = "--as-of", paramLabel = "DATE", converter = Day.class, description = "As it held on that date.")
    private @Nullable Instant asOf;

    @Override
    protected int run(Vault vault) {
        Scope scope = scopeOptions().scope();
        List<Profile> profiles = name == null
                ? vault.knowledge().profiles(scope, asOf)
                : vault.knowledge().profile(scope, name, asOf).stream().toList();
        ObjectNode json = Json.object();
        ArrayNode all = json.putArray("profiles");
        for (Profile profile : profiles) {
            ObjectNode values =
                    all.addObject().put("subject", profile.subject().name()).putObject("values");
            profile.values().forEach((key, list) -> list.forEach(values.putArray(key)::add));
            out().line(Texts.line(profile.subject().name(), 100));
            out().table(
                            List.of("KEY", "VALUE"),
                            profile.triples().stream()
                                    .sorted(Comparator.comparing(Triple::relation))
                                    .toList(),
                            triple -> List.of(triple.label(), triple.object().name()));
        }
        out().json(json);
        if (profiles.isEmpty()) {
            out().line("No profile. Check --user, or run \"memwarden consolidate\" after an import.");
        }
        return ExitStatus.DONE;
    }
}
