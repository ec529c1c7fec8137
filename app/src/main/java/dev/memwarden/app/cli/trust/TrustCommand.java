package dev.memwarden.app.cli.trust;

import dev.memwarden.app.cli.ExitStatus;
import dev.memwarden.app.cli.Output;
import dev.memwarden.app.cli.VaultCommand;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.screening.TrustScore;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.threats.TrustStatistics;
import dev.memwarden.engine.threats.TrustStatistics.Group;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "trust", description = "Explain a memory's trust score, or rank sources and agents by trust.")
final class TrustCommand extends VaultCommand {
    @Parameters(paramLabel = "ID", arity = "0..1", description = "A memory.")
    private @Nullable String id;

    @Override
    protected int run(Vault vault) {
        if (id == null) {
            overview(vault);
        } else {
            explain(id, vault.trust().explain(id));
        }
        return ExitStatus.DONE;
    }

    private void explain(String memory, TrustScore score) {
        ObjectNode json = Json.object().put("id", memory).put("trust", score.value());
        ArrayNode factors = json.putArray("factors");
        score.factors()
                .forEach(factor -> factors.addObject()
                        .put("name", factor.name())
                        .put("effect", factor.effect())
                        .put("explanation", factor.explanation()));
        out().json(json);
        out().table(
                        List.of("FACTOR", "EFFECT", "WHY"),
                        score.factors(),
                        factor -> List.of(
                                factor.name(),
                                String.format(Locale.ROOT, "%+.2f", factor.effect()),
                                factor.explanation()));
        out().line("Trust: " + Output.cell(score.value()));
    }

    private void overview(Vault vault) {
        TrustStatistics statistics = vault.trust().statistics();
        Map<String, String> names = vault.memories().sourceNames();
        List<Long> bands = statistics.distribution();
        List<Group> sources = statistics.bySource();
        List<Group> agents = statistics.byAgent();
        ObjectNode json = Json.object();
        bands.forEach(json.putArray("distribution")::add);
        json.set("sources", json(sources));
        json.set("agents", json(agents));
        json.set("trend", json(statistics.byDay()));
        out().json(json);
        out().table(
                        List.of("TRUST FROM", "MEMORIES"),
                        IntStream.range(0, bands.size()).boxed().toList(),
                        band -> List.of((double) band / bands.size(), bands.get(band)));
        out().line("");
        out().table(
                        List.of("SOURCE", "TRUST", "MEMORIES", "QUARANTINED", "NAME"),
                        sources,
                        source -> List.of(
                                source.key(),
                                source.meanTrust(),
                                source.memories(),
                                source.quarantined(),
                                names.getOrDefault(source.key(), "")));
        out().line("");
        out().table(
                        List.of("AGENT", "TRUST", "MEMORIES", "QUARANTINED"),
                        agents,
                        agent -> List.of(agent.key(), agent.meanTrust(), agent.memories(), agent.quarantined()));
    }

    private static ArrayNode json(List<Group> groups) {
        ArrayNode all = Json.array();
        groups.forEach(group -> all.addObject()
                .put("key", group.key())
                .put("trust", group.meanTrust())
                .put("memories", group.memories())
                .put("quarantined", group.quarantined()));
        return all;
    }
}
